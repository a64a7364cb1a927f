; expect: wrong
; why: LangRef, alloca: the memory is released when @h returns, so a callee that reads it is undefined in the target only.
declare void @g(ptr)
define internal ptr @h() {
  %a = alloca i32
  store i32 1, ptr %a
  ret ptr %a
}
define void @src() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @g(ptr %a)
  ret void
}
define void @tgt() {
  %a = call ptr @h()
  call void @g(ptr %a)
  ret void
}
