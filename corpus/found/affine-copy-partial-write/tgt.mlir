#set = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
module {
  func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<2xi32>
    affine.for %arg3 = 0 to 2 {
      affine.if #set(%arg3)[%arg1] {
        affine.store %arg2, %alloc[%arg3] : memref<2xi32>
      }
    }
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %alloc[%arg3] : memref<2xi32>
      affine.store %0, %arg0[%arg3] : memref<2xi32>
    }
    memref.dealloc %alloc : memref<2xi32>
    return
  }
}
