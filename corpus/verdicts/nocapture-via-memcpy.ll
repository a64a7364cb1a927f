; expect: wrong
; why: LangRef, Pointer Capture: a copy of the pointer outlives the call in @g, despite captures(none).
@g = global ptr null
define void @src(ptr  %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}
define void @tgt(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr @g, ptr %a, i64 8, i1 false)
  ret void
}
