define <2 x i1> @f(<2 x i8> %v0, <2 x i1> %v1) {
  %v3 = icmp sge <2 x i8> %v0, <i8 2, i8 2>
  %v5 = icmp ne <2 x i8> %v0, <i8 2, i8 undef>
  %v6 = select <2 x i1> %v5, <2 x i1> %v1, <2 x i1> %v3
  ret <2 x i1> %v6
}
