define i1 @f(i1 %v0, i1 %v1) {
  %v2 = mul i1 %v0, %v1
  %v4 = mul nuw nsw i1 %v2, true
  ret i1 %v4
}
