func.func @f(%m: memref<6xi32>, %out: memref<2xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i + 1] : memref<6xi32>
  }
  affine.for %i = 0 to 2 {
    %v = affine.load %m[%i] : memref<6xi32>
    affine.store %v, %out[(%i + 1) floordiv 2] : memref<2xi32>
  }
  return
}
