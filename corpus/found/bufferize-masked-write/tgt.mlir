module {
  func.func @f(%arg0: i32, %arg1: vector<2xi32>, %arg2: vector<2xi1>) -> (i32, i32) {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
    %c0_0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    memref.store %arg0, %alloc[%c0_0] : memref<2xi32>
    memref.store %arg0, %alloc[%c1] : memref<2xi32>
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
    vector.transfer_write %arg1, %alloc_1[%c0], %arg2 {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
    %0 = memref.load %alloc_1[%c0] : memref<2xi32>
    %1 = memref.load %alloc[%c0] : memref<2xi32>
    return %0, %1 : i32, i32
  }
}

