; expect: wrong
; why: LangRef, Global Variables: nothing can write this internal global, so @f returns 1 in the source and 2 in the target.
@g = internal global i32 1
define i32 @f() {
  %r = load i32, ptr @g
  ret i32 %r
}
