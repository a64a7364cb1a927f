; expect: wrong
; why: LangRef, Global Variables: the result points to "ok" in the source and to "no" in the target, where the private global is no longer constant.
@s = private constant [3 x i8] c"ok\00"
define ptr @f() {
  ret ptr @s
}
