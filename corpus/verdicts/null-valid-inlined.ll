; expect: wrong
; why: LangRef, Function Attributes: where %p is null the load is defined in @h, which is null_pointer_is_valid, and undefined once it is inlined.
define i32 @h(ptr %p) null_pointer_is_valid {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @src(ptr %p) {
  %r = call i32 @h(ptr %p)
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
