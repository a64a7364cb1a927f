; expect: wrong
; why: LangRef, Undefined Values: the caller's memory may be uninitialised, and then the source is even and the target may be odd.
define i32 @src(ptr %p) {
  %x = load i32, ptr %p
  %r = mul i32 %x, 2
  ret i32 %r
}
define i32 @tgt(ptr %p) {
  %x = load i32, ptr %p
  %r = add i32 %x, %x
  ret i32 %r
}
