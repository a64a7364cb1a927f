; expect: wrong
; why: LangRef, alloca and Object Lifetime: two stack objects that are both alive have different addresses, so the source returns false.
define i1 @src() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
define i1 @tgt() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  %c = icmp eq ptr %a, %b
  ret i1 true
}
