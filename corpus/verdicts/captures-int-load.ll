; expect: wrong
; why: LangRef, Pointer Capture: the function returns the pointer's address, despite captures(none).
define i64 @src(ptr  %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = load i64, ptr %a
  ret i64 %r
}
define i64 @tgt(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = load i64, ptr %a
  ret i64 %r
}
