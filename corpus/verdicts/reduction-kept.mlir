// expect: proved
// why: Whatever order the target's sum takes, the source's may take too.
func.func @src(%v: vector<4xf32>, %a: f32) -> f32 {
  %w = vector.shape_cast %v : vector<4xf32> to vector<4xf32>
  %r = vector.reduction <add>, %w : vector<4xf32> into f32
  return %r : f32
}
func.func @tgt(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}
