; expect: wrong
; why: LangRef, Function Attributes: the callee may write through its argument, which memory(none) on the target makes undefined.
declare void @h(ptr) memory(argmem: readwrite)
define void @src(i64 noundef %i)  {
  %p = inttoptr i64 %i to ptr
  call void @h(ptr %p)
  ret void
}
define void @tgt(i64 noundef %i) memory(none) {
  %p = inttoptr i64 %i to ptr
  call void @h(ptr %p)
  ret void
}
