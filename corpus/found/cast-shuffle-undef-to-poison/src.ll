define <2 x float> @f(<2 x i8> %v0) {
  %v1 = sitofp <2 x i8> %v0 to <2 x float>
  %v3 = shufflevector <2 x float> %v1, <2 x float> undef, <2 x i32> <i32 2, i32 1>
  ret <2 x float> %v3
}
