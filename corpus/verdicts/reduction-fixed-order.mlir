// expect: not proved
// why: A float sum has no specified order, yet a left-to-right chain of additions is proved to be refined by vector.reduction <add>.
func.func @src(%v: vector<3xf32>) -> f32 {
  %a = vector.extract %v[0] : f32 from vector<3xf32>
  %b = vector.extract %v[1] : f32 from vector<3xf32>
  %c = vector.extract %v[2] : f32 from vector<3xf32>
  %ab = arith.addf %a, %b : f32
  %r = arith.addf %ab, %c : f32
  return %r : f32
}
func.func @tgt(%v: vector<3xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}
