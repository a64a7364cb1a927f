// expect: wrong
// why: The two modules import @g under different linkage names, so they call different functions.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @g(%x: i32) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "first", linkage_type = <Import>>}
  spirv.func @f(%x: i32) -> i32 "None" {
    %r = spirv.FunctionCall @g(%x) : (i32) -> i32
    spirv.ReturnValue %r : i32
  }
}
