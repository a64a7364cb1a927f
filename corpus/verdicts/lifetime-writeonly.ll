; expect: wrong
; why: LangRef, Object Lifetime: the target's callee stores to a stack object after llvm.lifetime.end, which is undefined.
declare void @init(ptr writeonly captures(none)) memory(argmem: write)
define i32 @src() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @init(ptr %a)
  %r = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 0
}
define i32 @tgt() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @init(ptr %a)
  %r = load i32, ptr %a
  ret i32 0
}
