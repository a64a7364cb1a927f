define i1 @f(ptr %v0) {
  %v2 = getelementptr nuw i8, ptr %v0, i8 -1
  ret i1 false
}
