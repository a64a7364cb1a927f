; expect: wrong
; why: LangRef, Aliases: the external symbol @x names @a in the source and @b in the target.
@a = global i32 0
@b = global i32 0
@x = alias i32, ptr @a
define void @f() {
  ret void
}
