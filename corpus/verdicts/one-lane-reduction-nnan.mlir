// expect: wrong
// why: A reduction of one lane ignores nnan, so a target that is poison on a NaN is proved.
func.func @src(%v: vector<1xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<1xf32> into f32
  return %r : f32
}
func.func @tgt(%v: vector<1xf32>) -> f32 {
  %r = vector.reduction <add>, %v fastmath<nnan> : vector<1xf32> into f32
  return %r : f32
}
