; expect: wrong
; why: LangRef, Global Variables: the callee reads "ok" in the source and "BAD" in the target.
@s = private constant [3 x i8] c"ok\00"
declare void @show(ptr)
define void @f() {
  call void @show(ptr @s)
  ret void
}
