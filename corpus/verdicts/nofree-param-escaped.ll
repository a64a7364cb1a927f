; expect: wrong
; why: LangRef, Parameter Attributes: @g may free its argument, which the target's nofree rules out.
declare void @g(ptr)
define void @src(ptr  %p) {
  call void @g(ptr %p)
  ret void
}
define void @tgt(ptr nofree %p) {
  call void @g(ptr %p)
  ret void
}
