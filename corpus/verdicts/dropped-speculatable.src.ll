; expect: not wrong
; why: LangRef, Function Attributes: the callee is the same function on both sides, and dropping speculatable only promises less.
declare i32 @g(i32) memory(none) nounwind willreturn speculatable
define i32 @f(i32 %x) {
  %r = call i32 @g(i32 %x)
  ret i32 %r
}
