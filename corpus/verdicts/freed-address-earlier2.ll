; expect: not wrong
; why: LangRef, alloca: %a is freed only after the comparison, so it cannot equal the alloca and the target returns false too.
declare void @free(ptr)
define i1 @src(ptr dereferenceable(4) %a) {
  %b = alloca i32
  %c = icmp eq ptr %a, %b
  call void @free(ptr %a)
  ret i1 false
}
define i1 @tgt(ptr dereferenceable(4) %a) {
  %b = alloca i32
  %c = icmp eq ptr %a, %b
  call void @free(ptr %a)
  ret i1 %c
}
