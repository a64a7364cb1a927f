define i16 @f(<4 x i16> %v) {
  %s1 = shufflevector <4 x i16> %v, <4 x i16> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>
  %a1 = add <4 x i16> %v, %s1
  %s2 = shufflevector <4 x i16> %a1, <4 x i16> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %a2 = add <4 x i16> %a1, %s2
  %out = extractelement <4 x i16> %a2, i64 0
  ret i16 %out
}
