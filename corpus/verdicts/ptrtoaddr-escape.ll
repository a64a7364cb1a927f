; expect: wrong
; why: LangRef, ptrtoaddr: unlike ptrtoint it does not capture provenance, so a callee that reads through the integer is undefined in the target only.
declare void @g(i64)
define i32 @src() {
  %a = alloca i32
  store i32 1, ptr %a
  %i = ptrtoint ptr %a to i64
  call void @g(i64 %i)
  ret i32 0
}
define i32 @tgt() {
  %a = alloca i32
  store i32 1, ptr %a
  %i = ptrtoaddr ptr %a to i64
  call void @g(i64 %i)
  ret i32 0
}
