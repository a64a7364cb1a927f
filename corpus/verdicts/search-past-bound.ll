; expect: bounded
; why: A first match at byte 1,234 tells them apart. A search that is cut off has not failed.
declare ptr @memchr(ptr, i32, i64)
define i1 @src(ptr %p, i64 %n) {
  %at = call nonnull noundef ptr @memchr(ptr %p, i32 7, i64 %n)
  %far = getelementptr i8, ptr %p, i64 1234
  %is = icmp eq ptr %at, %far
  ret i1 %is
}
define i1 @tgt(ptr %p, i64 %n) {
  ret i1 false
}
