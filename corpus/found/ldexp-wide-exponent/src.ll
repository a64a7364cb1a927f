define float @f() {
  %v2 = call float @llvm.ldexp.f32.i64(float 2.000000e+00, i64 2147483648)
  ret float %v2
}

declare float @llvm.ldexp.f32.i64(float, i64)
