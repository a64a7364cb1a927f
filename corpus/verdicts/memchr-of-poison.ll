; expect: not wrong
; why: C has no poison, so nothing says that memchr may be given it, even with a length of 0.
@name = constant [4 x i8] c"\02\02\02\02"
declare ptr @memchr(ptr, i32, i64)
define ptr @src(i64 %n) {
  %r = call ptr @memchr(ptr @name, i32 poison, i64 %n)
  ret ptr %r
}
define ptr @tgt(i64 %n) {
  ret ptr poison
}
