; expect: not wrong
; why: LangRef, Linkage Types and call: a missing extern_weak function is null and calling null is undefined, so after the call it is not null.
declare extern_weak void @w()
define i1 @src() {
  call void @w()
  %c = icmp ne ptr @w, null
  ret i1 %c
}
define i1 @tgt() {
  call void @w()
  %c = icmp ne ptr @w, null
  ret i1 true
}
