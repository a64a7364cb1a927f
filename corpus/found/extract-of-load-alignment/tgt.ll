define i16 @f(ptr %v0) {
  %1 = getelementptr inbounds nuw i8, ptr %v0, i64 2
  %v2 = load i16, ptr %1, align 2
  ret i16 %v2
}
