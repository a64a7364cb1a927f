// expect: not proved
// why: spirv.ExecutionMode is ignored: under RoundingModeRTZ, 1.0 plus three quarters of an ulp is 1.0, not the next float.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, RoundingModeRTZ], [SPV_KHR_float_controls]> {
  spirv.func @src() -> f32 "None" {
    %a = spirv.Constant 1.0 : f32
    %b = spirv.Constant 0x33C00000 : f32
    %r = spirv.FAdd %a, %b : f32
    spirv.ReturnValue %r : f32
  }
  spirv.func @tgt() -> f32 "None" {
    %r = spirv.Constant 0x3F800001 : f32
    spirv.ReturnValue %r : f32
  }
  spirv.func @main() "None" {
    %s = spirv.FunctionCall @src() : () -> f32
    %t = spirv.FunctionCall @tgt() : () -> f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "RoundingModeRTZ", 32
}
