; expect: not wrong
; why: LangRef, Linkage Types: nothing can write this internal global, so the load gives 7 (opt -passes=globalopt does this).
@g = internal global i32 7
define i32 @f() {
  %r = load i32, ptr @g
  ret i32 %r
}
