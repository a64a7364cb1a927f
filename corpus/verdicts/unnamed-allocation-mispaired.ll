; expect: not wrong
; why: Both addresses are taken, but only the second is used, so either allocation may seem to be the one that is left.
declare ptr @malloc(i64)
declare void @free(ptr)
define i64 @src(i64 %n) {
  %1 = call ptr @malloc(i64 8)
  %2 = ptrtoint ptr %1 to i64
  %3 = call ptr @malloc(i64 %n)
  %4 = ptrtoint ptr %3 to i64
  call void @free(ptr %3)
  ret i64 %4
}
define i64 @tgt(i64 %n) {
  %1 = call ptr @malloc(i64 %n)
  %2 = ptrtoint ptr %1 to i64
  call void @free(ptr %1)
  ret i64 %2
}
