; expect: proved
; why: The first allocation is never used. The values have no names that would tell which one is left.
declare ptr @malloc(i64)
declare void @free(ptr)
define i64 @src(i64 %n) {
  %1 = call ptr @malloc(i64 8)
  %2 = call ptr @malloc(i64 %n)
  %3 = ptrtoint ptr %2 to i64
  call void @free(ptr %2)
  ret i64 %3
}
define i64 @tgt(i64 %n) {
  %1 = call ptr @malloc(i64 %n)
  %2 = ptrtoint ptr %1 to i64
  call void @free(ptr %1)
  ret i64 %2
}
