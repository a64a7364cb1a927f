; expect: wrong
; why: LangRef, Pointer Capture: a store that is overwritten before the return does not capture, so the source is defined and 1 became 2.
@g = global ptr null
define i32 @src(ptr captures(none) %p) {
  store ptr %p, ptr @g
  store ptr null, ptr @g
  ret i32 1
}
define i32 @tgt(ptr captures(none) %p) {
  store ptr %p, ptr @g
  store ptr null, ptr @g
  ret i32 2
}
