; expect: wrong
; why: LangRef, Function Attributes: a noreturn call that returns is undefined, and abs returns.
declare i32 @abs(i32)
define i32 @src(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %r = call i32 @abs(i32 %x) noreturn
  ret i32 %r
}
