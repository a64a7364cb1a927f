; expect: wrong
; why: LangRef, Pointer Aliasing Rules: @addr may return ptrtoint of its argument, and then the source returns 2 and the target 1.
declare i64 @addr(ptr)
define i32 @src() {
  %a = alloca i32
  %i = call i64 @addr(ptr %a)
  store i32 1, ptr %a
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %q
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  %i = call i64 @addr(ptr %a)
  store i32 1, ptr %a
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %q
  %r = load i32, ptr %a
  ret i32 1
}
