; expect: wrong
; why: LangRef, Parameter Attributes: @h may load the pointer from @g and write through it, which readonly makes undefined.
@g = global ptr null
declare void @h()
define void @src(ptr  %p) {
  store ptr %p, ptr @g
  call void @h()
  ret void
}
define void @tgt(ptr readonly %p) {
  store ptr %p, ptr @g
  call void @h()
  ret void
}
