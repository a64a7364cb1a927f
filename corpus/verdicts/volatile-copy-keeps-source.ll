; expect: not wrong
; why: A volatile copy shows the address of its source, but gives no callee the right to use it.
declare void @other()
define void @src(ptr %p) {
  %a = alloca i8
  call void @llvm.memcpy(ptr %p, ptr %a, i64 1, i1 true)
  call void @other()
  ret void
}
define void @tgt(ptr %p) {
  %a = alloca i8
  call void @llvm.memcpy(ptr %p, ptr %a, i64 1, i1 true)
  tail call void @other()
  ret void
}
