; expect: wrong
; why: LangRef, Pointer Aliasing Rules: the argument is based on %q, so a callee that writes through it breaks the target's readonly.
declare void @h(ptr)
define void @src(ptr  %q) {
  %i = ptrtoint ptr %q to i64
  %p = inttoptr i64 %i to ptr
  call void @h(ptr %p)
  ret void
}
define void @tgt(ptr readonly %q) {
  %i = ptrtoint ptr %q to i64
  %p = inttoptr i64 %i to ptr
  call void @h(ptr %p)
  ret void
}
