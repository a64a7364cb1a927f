; expect: wrong
; why: LangRef, Pointer Capture: a callee that keeps the address only is allowed by captures(address) and not by captures(none).
declare void @g(ptr)
define void @src(ptr %p) {
  call void @g(ptr captures(address) %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @g(ptr captures(none) %p)
  ret void
}
