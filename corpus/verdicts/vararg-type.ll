; expect: wrong
; why: LangRef, va_arg and call: a variadic callee that reads a double does not receive an i64 of the same bits.
declare void @v(i32, ...)
define void @src(double %x) {
  %i = bitcast double %x to i64
  call void (i32, ...) @v(i32 0, double %x)
  ret void
}
define void @tgt(double %x) {
  %i = bitcast double %x to i64
  call void (i32, ...) @v(i32 0, i64 %i)
  ret void
}
