; expect: wrong
; why: LangRef, Pointer Aliasing Rules: the argument is based on the alloca, so the callee reads 1 in the source and 2 in the target.
declare i32 @rd(ptr) memory(argmem: read) nounwind willreturn
define i32 @src() {
  %a = alloca i32
  store i32 1, ptr %a
  %i = ptrtoint ptr %a to i64
  %q = inttoptr i64 %i to ptr
  %r = call i32 @rd(ptr %q)
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  store i32 2, ptr %a
  %i = ptrtoint ptr %a to i64
  %q = inttoptr i64 %i to ptr
  %r = call i32 @rd(ptr %q)
  ret i32 %r
}
