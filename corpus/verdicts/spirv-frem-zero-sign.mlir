// expect: not wrong
// why: OpFRem fixes the sign only of a result that is not zero, so the remainder of -4.0 by 2.0 may be +0.0.
spirv.module Logical GLSL450 {
  spirv.func @src() -> f32 "None" {
    %a = spirv.Constant -4.0 : f32
    %b = spirv.Constant 2.0 : f32
    %r = spirv.FRem %a, %b : f32
    spirv.ReturnValue %r : f32
  }
  spirv.func @tgt() -> f32 "None" {
    %r = spirv.Constant 0.0 : f32
    spirv.ReturnValue %r : f32
  }
}
