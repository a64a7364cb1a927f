; expect: wrong
; why: LangRef, Pointer Capture: a volatile access captures the address, despite captures(none).
define void @src(ptr  %p) {
  store volatile i8 1, ptr %p
  ret void
}
define void @tgt(ptr captures(none) %p) {
  store volatile i8 1, ptr %p
  ret void
}
