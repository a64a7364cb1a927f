// expect: not proved
// why: The sum is taken to start from -0.0, but --convert-vector-to-llvm starts it from +0.0, so two lanes of -0.0 give +0.0 where the source gives -0.0.
func.func @src(%v: vector<2xf32>) -> f32 {
  %a = vector.extract %v[0] : f32 from vector<2xf32>
  %b = vector.extract %v[1] : f32 from vector<2xf32>
  %r = arith.addf %a, %b : f32
  return %r : f32
}
func.func @tgt(%v: vector<2xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}
