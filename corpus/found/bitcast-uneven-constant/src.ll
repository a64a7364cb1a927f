define <5 x i8> @f() {
  %v1 = bitcast <8 x i5> <i5 2, i5 2, i5 2, i5 2, i5 2, i5 2, i5 2, i5 2> to <5 x i8>
  ret <5 x i8> %v1
}
