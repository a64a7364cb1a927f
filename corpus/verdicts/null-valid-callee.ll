; expect: wrong
; why: LangRef, Function Attributes: @h is null_pointer_is_valid, so its load is defined and the source is not vacuous.
define i32 @h(ptr %p) null_pointer_is_valid {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @src() {
  %r = call i32 @h(ptr null)
  ret i32 %r
}
define i32 @tgt() {
  %r = call i32 @h(ptr null)
  ret i32 7
}
