func.func @f(%x: i32) -> (i32, i32) {
  %one = spirv.Constant 1 : i32
  %five = spirv.Constant 5 : i32
  %s = spirv.IAddCarry %five, %one : !spirv.struct<(i32, i32)>
  %sum = spirv.CompositeExtract %s[0 : i32] : !spirv.struct<(i32, i32)>
  %carry = spirv.CompositeExtract %s[1 : i32] : !spirv.struct<(i32, i32)>
  return %sum, %carry : i32, i32
}
