// expect: wrong
// why: OpBitcast puts the low bits in component 0 whatever the byte order, but here it follows the module's big-endian layout.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  spirv.module Logical GLSL450 {
    spirv.func @src() -> i16 "None" {
      %x = spirv.Constant 0x00010002 : i32
      %v = spirv.Bitcast %x : i32 to vector<2xi16>
      %r = spirv.CompositeExtract %v[0 : i32] : vector<2xi16>
      spirv.ReturnValue %r : i16
    }
    spirv.func @tgt() -> i16 "None" {
      %r = spirv.Constant 1 : i16
      spirv.ReturnValue %r : i16
    }
  }
}
