// expect: proved
// why: The target is what --convert-scf-to-cf makes of a plain scf.if, but a poison condition has two readings in scf.if and only one in cf.cond_br.
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
