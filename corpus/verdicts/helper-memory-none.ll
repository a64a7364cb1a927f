; expect: wrong
; why: LangRef, Function Attributes: @h writes despite memory(none), which is undefined, and only the target calls it.
define internal void @h(ptr %p) memory(none) nounwind willreturn {
  store i32 1, ptr %p
  ret void
}
define void @src(ptr %p) {
  store i32 1, ptr %p
  ret void
}
define void @tgt(ptr %p) {
  call void @h(ptr %p)
  ret void
}
