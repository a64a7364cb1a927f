; expect: wrong
; why: LangRef, Function Attributes: the target's memset writes despite memory(none), which is undefined.
declare ptr @memset(ptr, i32, i64)
define void @src(ptr %p) {
  call ptr @memset(ptr %p, i32 0, i64 4)
  ret void
}
define void @tgt(ptr %p) {
  call ptr @memset(ptr %p, i32 0, i64 4) memory(none)
  ret void
}
