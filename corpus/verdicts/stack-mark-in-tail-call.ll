; expect: not wrong
; why: LangRef, llvm.stacksave: the pointer is opaque, so no callee reaches the stack through it.
declare void @use(ptr)
define void @src() {
  %mark = call ptr @llvm.stacksave()
  call void @use(ptr %mark)
  ret void
}
define void @tgt() {
  %mark = tail call ptr @llvm.stacksave()
  tail call void @use(ptr %mark)
  ret void
}
