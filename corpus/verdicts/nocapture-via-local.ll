; expect: wrong
; why: LangRef, Pointer Capture: @h may load the pointer from the local and keep it, despite captures(none).
declare void @h(ptr)
define void @src(ptr  %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @h(ptr %a)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @h(ptr %a)
  ret void
}
