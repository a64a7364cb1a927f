; expect: wrong
; why: LangRef, call: a musttail call in a variadic function forwards the unprototyped arguments, which the target loses.
declare void @g(i32, ...)
define void @src(i32 %x, ...) {
  musttail call void (i32, ...) @g(i32 %x, ...)
  ret void
}
define void @tgt(i32 %x, ...) {
  call void (i32, ...) @g(i32 %x)
  ret void
}
