func.func @f(%start: i32, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 4 iter_args(%sum = %start) -> i32 {
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
