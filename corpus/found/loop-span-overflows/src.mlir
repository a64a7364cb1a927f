func.func @f(%step: i8, %first: i32, %later: i32) -> i32 {
  %low = arith.constant -128 : i8
  %high = arith.constant 2 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%v = %first) -> i32 : i8 {
    scf.yield %later : i32
  }
  return %r : i32
}
