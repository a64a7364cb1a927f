define <2 x float> @f(<2 x i8> %v0) {
  %1 = shufflevector <2 x i8> %v0, <2 x i8> poison, <2 x i32> <i32 2, i32 1>
  %v3 = sitofp <2 x i8> %1 to <2 x float>
  ret <2 x float> %v3
}
