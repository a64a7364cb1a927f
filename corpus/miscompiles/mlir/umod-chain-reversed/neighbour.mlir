func.func @f(%x: i32) -> i32 {
  %c4 = spirv.Constant 4 : i32
  %c32 = spirv.Constant 32 : i32
  %a = spirv.UMod %x, %c32 : i32
  %b = spirv.UMod %a, %c4 : i32
  return %b : i32
}
