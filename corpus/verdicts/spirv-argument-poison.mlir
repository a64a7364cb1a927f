// expect: not wrong
// why: SPIR-V has no poison arguments, so select(a, b, false) is a && b, but the only counterexample has b = poison.
spirv.module Logical GLSL450 {
  spirv.func @src(%a: i1, %b: i1) -> i1 "None" {
    %false = spirv.Constant false
    %r = spirv.Select %a, %b, %false : i1, i1
    spirv.ReturnValue %r : i1
  }
  spirv.func @tgt(%a: i1, %b: i1) -> i1 "None" {
    %r = spirv.LogicalAnd %a, %b : i1
    spirv.ReturnValue %r : i1
  }
}
