; expect: wrong
; why: LangRef, Function Attributes: a speculatable function has no undefined behaviour, but this one divides by its argument.
define i32 @src(i32 %x, i32 %y)  {
  %r = udiv i32 %x, %y
  ret i32 %r
}
define i32 @tgt(i32 %x, i32 %y) speculatable {
  %r = udiv i32 %x, %y
  ret i32 %r
}
