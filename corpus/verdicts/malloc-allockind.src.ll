; expect: wrong
; why: LangRef, Function Attributes: allockind uninitialized makes the load undef where the source gives 0.
declare ptr @calloc(i64, i64)
define i8 @f() {
  %a = call ptr @calloc(i64 1, i64 8)
  %r = load i8, ptr %a
  ret i8 %r
}
