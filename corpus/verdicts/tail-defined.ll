; expect: wrong
; why: LangRef, call: the tail marker implies that the callee does not access the caller's allocas, and @h reads one.
define i32 @h(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}
define i32 @src() {
  %a = alloca i32
  store i32 1, ptr %a
  %r =  call i32 @h(ptr %a)
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  store i32 1, ptr %a
  %r = tail call i32 @h(ptr %a)
  ret i32 %r
}
