#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @f(%arg0: memref<6xi32>, %arg1: memref<2xi32>, %arg2: i32) {
    %alloc = memref.alloc() : memref<1xi32>
    %c0 = arith.constant 0 : index
    affine.for %arg3 = 0 to 4 {
      affine.store %arg2, %arg0[%arg3 + 1] : memref<6xi32>
    }
    affine.for %arg3 = 0 to 2 {
      %0 = affine.apply #map(%c0)
      affine.store %arg2, %alloc[0] : memref<1xi32>
      %1 = affine.load %alloc[%arg3 - 1] : memref<1xi32>
      affine.store %1, %arg1[(%arg3 + 1) floordiv 2] : memref<2xi32>
    }
    return
  }
}
