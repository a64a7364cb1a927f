// expect: unsupported
// why: A location of its own hides where the operation stands, but not that its key was dropped.
func.func @src(%x: i32) -> i8 {
  %r = arith.trunci %x : i32 to i8
  return %r : i8
}
func.func @tgt(%x: i32) -> i8 {
  %r = "arith.trunci"(%x) <{saturate}> : (i32) -> i8 loc("unit.c":1:1)
  return %r : i8
}
