; expect: unknown
; why: LangRef, allockind: a compiler may drop a reallocation whose result is only freed.
declare ptr @resize(ptr allocptr, i64) nounwind allockind("realloc") allocsize(1) "alloc-family"="pool"
declare void @release(ptr allocptr) nounwind allockind("free") "alloc-family"="pool"
define void @src(ptr %p, i64 %n) {
  %q = call ptr @resize(ptr %p, i64 %n)
  call void @release(ptr %q)
  ret void
}
define void @tgt(ptr %p, i64 %n) {
  call void @release(ptr %p)
  ret void
}
