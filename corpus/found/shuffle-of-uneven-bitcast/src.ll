define <8 x i48> @f(<6 x i64> %v0) {
  %v1 = bitcast <6 x i64> %v0 to <8 x i48>
  %v3 = shufflevector <8 x i48> %v1, <8 x i48> poison, <8 x i32> <i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13>
  ret <8 x i48> %v3
}
