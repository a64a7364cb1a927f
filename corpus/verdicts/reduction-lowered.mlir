// expect: proved
// why: Left to right from +0.0 is one of the ways in which a sum of floats may be made.
func.func @src(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}
func.func @tgt(%v: vector<4xf32>) -> f32 {
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %r = "llvm.intr.vector.reduce.fadd"(%zero, %v) : (f32, vector<4xf32>) -> f32
  return %r : f32
}
