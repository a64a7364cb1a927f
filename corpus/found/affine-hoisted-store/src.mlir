func.func @f(%m: memref<2xi32>, %from: index, %x: i32) {
  affine.for %i = %from to 2 {
    affine.store %x, %m[0] : memref<2xi32>
  }
  return
}
