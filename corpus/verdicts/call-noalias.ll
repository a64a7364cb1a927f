; expect: wrong
; why: LangRef, Parameter Attributes: a callee that writes through one argument and reads through the other is undefined in the target only.
declare void @g(ptr, ptr)
define void @src(ptr %p) {
  call void @g(ptr  %p, ptr  %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @g(ptr noalias %p, ptr noalias %p)
  ret void
}
