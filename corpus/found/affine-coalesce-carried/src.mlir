func.func @f(%m: memref<3xi32>, %first: i32, %later: i32) {
  affine.for %i = 0 to 3 {
    %r = affine.for %j = 0 to 3 iter_args(%v = %first) -> i32 {
      affine.store %v, %m[%i] : memref<3xi32>
      affine.yield %later : i32
    }
  }
  return
}
