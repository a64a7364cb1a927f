define <2 x i16> @f(i32 %word) {
  %halves = bitcast i32 %word to <2 x i16>
  %out = or <2 x i16> %halves, <i16 8, i16 48>
  ret <2 x i16> %out
}
