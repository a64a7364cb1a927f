; expect: not wrong
; why: LangRef, Parameter Attributes: loads and stores to an sret structure may be assumed not to trap, so it is not constant memory.
define void @src(ptr sret(i32) align 4 %p) {
  ret void
}
define void @tgt(ptr sret(i32) align 4 %p) {
  %x = load i32, ptr %p
  store i32 %x, ptr %p
  ret void
}
