; expect: wrong
; why: LangRef, addrspacecast: the result and the operand refer to the same memory location, so the source returns 2 and the target 1.
target datalayout = "A5-p5:32:32"
define i32 @src() {
  %p = alloca i32, addrspace(5)
  %q = addrspacecast ptr addrspace(5) %p to ptr
  store i32 1, ptr addrspace(5) %p
  store i32 2, ptr %q
  %r = load i32, ptr addrspace(5) %p
  ret i32 %r
}
define i32 @tgt() {
  %p = alloca i32, addrspace(5)
  %q = addrspacecast ptr addrspace(5) %p to ptr
  store i32 1, ptr addrspace(5) %p
  store i32 2, ptr %q
  %r = load i32, ptr addrspace(5) %p
  ret i32 1
}
