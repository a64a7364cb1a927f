define i8 @f(<1 x i1> %v0) {
  %1 = extractelement <1 x i1> %v0, i64 0
  %v2 = zext i1 %1 to i8
  ret i8 %v2
}
