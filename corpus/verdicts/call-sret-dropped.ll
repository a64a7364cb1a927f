; expect: wrong
; why: LangRef, Parameter Attributes: sret is an ABI attribute (x8 and not x0 on AArch64), so the same callee no longer receives the pointer.
define void @src(ptr %f, ptr %p) {
  call void %f(ptr sret(i32) %p)
  ret void
}
define void @tgt(ptr %f, ptr %p) {
  call void %f(ptr  %p)
  ret void
}
