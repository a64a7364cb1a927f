// expect: not proved
// why: An operation that does not round may not gain a licence either.
func.func @src(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}
func.func @tgt(%x: f32) -> f32 {
  %r = arith.negf %x fastmath<reassoc> : f32
  return %r : f32
}
