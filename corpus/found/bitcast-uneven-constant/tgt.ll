define <5 x i8> @f() {
  ret <5 x i8> <i8 2, i8 2, i8 2, i8 2, i8 2>
}
