define <8 x i48> @f(<6 x i64> %v0) {
  ret <8 x i48> undef
}
