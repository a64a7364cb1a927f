define <1 x i8> @f(i8 %v0) {
  %v3 = insertelement <1 x i8> <i8 2>, i8 %v0, i8 0
  %v5 = add <1 x i8> %v3, <i8 2>
  %v7 = add nuw <1 x i8> %v5, <i8 0>
  ret <1 x i8> %v7
}
