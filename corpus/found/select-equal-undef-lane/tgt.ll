define <2 x i1> @f(<2 x i8> %v0, <2 x i1> %v1) {
  %v5.not = icmp eq <2 x i8> %v0, <i8 2, i8 undef>
  %v6 = select <2 x i1> %v5.not, <2 x i1> <i1 true, i1 false>, <2 x i1> %v1
  ret <2 x i1> %v6
}
