define <1 x i8> @f(i8 %v0) {
  %v7.scalar = add nuw i8 %v0, 2
  %v7 = insertelement <1 x i8> <i8 4>, i8 %v7.scalar, i64 0
  ret <1 x i8> %v7
}
