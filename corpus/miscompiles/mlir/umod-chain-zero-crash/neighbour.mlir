func.func @f(%x: i32) -> i32 {
  %c6 = spirv.Constant 6 : i32
  %c3 = spirv.Constant 3 : i32
  %a = spirv.UMod %x, %c6 : i32
  %b = spirv.UMod %a, %c3 : i32
  return %b : i32
}
