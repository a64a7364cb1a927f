; expect: wrong
; why: LangRef, Parameter Attributes: nest moves the argument to the static chain register, so the same callee no longer receives it.
define void @src(ptr %f, ptr %x) {
  call void %f(ptr  %x)
  ret void
}
define void @tgt(ptr %f, ptr %x) {
  call void %f(ptr nest %x)
  ret void
}
