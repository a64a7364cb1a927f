; expect: unknown
; why: LangRef, allocsize, allows more bytes than were asked for, but LLVM takes it that there are none.
declare noalias ptr @get(i64) allocsize(0)
define i8 @src(i8 %x, i64 %at) {
  %p = call ptr @get(i64 2)
  %q = getelementptr i8, ptr %p, i64 %at
  call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 3, i1 false)
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt(i8 %x, i64 %at) {
  %p = call ptr @get(i64 2)
  %q = getelementptr i8, ptr %p, i64 %at
  %v = load i8, ptr %q
  ret i8 %v
}
