define i1 @f(i1 %v0, i1 %v1) {
  %v2 = mul i1 %v1, %v0
  %v4 = shl nuw nsw i1 %v2, false
  ret i1 %v4
}
