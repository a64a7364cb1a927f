define <2 x i8> @f(<2 x i8> %v0) {
  %v2 = sub <2 x i8> %v0, <i8 2, i8 2>
  %v4 = mul <2 x i8> %v2, <i8 undef, i8 3>
  ret <2 x i8> %v4
}
