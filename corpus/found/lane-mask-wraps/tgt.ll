define <2 x i1> @f() {
  ret <2 x i1> <i1 false, i1 true>
}
