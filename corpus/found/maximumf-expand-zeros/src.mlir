func.func @f(%v0: f32, %v1: f32) -> f32 {
  %v2 = arith.maximumf %v0, %v1 fastmath<nnan> : f32
  func.return %v2 : f32
}
