define i16 @f(ptr %v0) {
  %v1 = load { i8, i16 }, ptr %v0, align 1
  %v2 = extractvalue { i8, i16 } %v1, 1
  ret i16 %v2
}
