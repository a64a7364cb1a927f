// expect: not proved
// why: The manual proves a pair only if no operation gains a fast-math licence, and contract on this extf lets --canonicalize drop the rounding through f16.
func.func @src(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %t : f16 to f32
  return %r : f32
}
func.func @tgt(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %t fastmath<contract> : f16 to f32
  return %r : f32
}
