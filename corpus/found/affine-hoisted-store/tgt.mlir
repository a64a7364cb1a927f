module {
  func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    affine.store %arg2, %arg0[0] : memref<2xi32>
    affine.for %arg3 = %arg1 to 2 {
    }
    return
  }
}
