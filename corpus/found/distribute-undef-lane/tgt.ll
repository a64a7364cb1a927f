define <2 x i8> @f(<2 x i8> %v0) {
  %1 = mul <2 x i8> %v0, <i8 undef, i8 3>
  %v4 = add <2 x i8> %1, <i8 0, i8 -6>
  ret <2 x i8> %v4
}
