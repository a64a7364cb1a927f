// expect: not wrong
// why: SPIR-V lets an FMul and an FAdd that lack NoContraction be fused, and GL.Fma may be just that pair.
spirv.module Logical GLSL450 {
  spirv.func @src(%a: f32, %b: f32, %c: f32) -> f32 "None" {
    %m = spirv.FMul %a, %b : f32
    %r = spirv.FAdd %m, %c : f32
    spirv.ReturnValue %r : f32
  }
  spirv.func @tgt(%a: f32, %b: f32, %c: f32) -> f32 "None" {
    %r = spirv.GL.Fma %a, %b, %c : f32
    spirv.ReturnValue %r : f32
  }
}
