module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %0:2 = affine.for %arg2 = 0 to 4 step 2 iter_args(%arg3 = %arg0, %arg4 = %arg0) -> (i32, i32) {
      %2 = arith.addi %arg3, %arg1 : i32
      %3 = arith.addi %arg4, %arg1 : i32
      affine.yield %2, %3 : i32, i32
    }
    %1 = arith.addi %0#0, %0#1 : i32
    return %1 : i32
  }
}
