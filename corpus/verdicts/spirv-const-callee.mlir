// expect: not wrong
// why: A Const function has no side effects and gives the same result for the same arguments, so two calls may be merged, but the function control is ignored.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @g(%x: i32) -> i32 "Const" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "g", linkage_type = <Import>>}
  spirv.func @src(%x: i32) -> i32 "None" {
    %a = spirv.FunctionCall @g(%x) : (i32) -> i32
    %b = spirv.FunctionCall @g(%x) : (i32) -> i32
    %r = spirv.IAdd %a, %b : i32
    spirv.ReturnValue %r : i32
  }
  spirv.func @tgt(%x: i32) -> i32 "None" {
    %a = spirv.FunctionCall @g(%x) : (i32) -> i32
    %r = spirv.IAdd %a, %a : i32
    spirv.ReturnValue %r : i32
  }
}
