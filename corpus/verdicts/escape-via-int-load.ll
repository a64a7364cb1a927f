; expect: wrong
; why: LangRef, Pointer Capture: the pointer's bytes reach the callee as an integer, so it may overwrite the 1 that the target returns.
declare void @g(i64)
define i32 @src() {
  %a = alloca i32
  %b = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %b
  %i = load i64, ptr %b
  call void @g(i64 %i)
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  %b = alloca ptr
  store i32 1, ptr %a
  store ptr %a, ptr %b
  %i = load i64, ptr %b
  call void @g(i64 %i)
  %r = load i32, ptr %a
  ret i32 1
}
