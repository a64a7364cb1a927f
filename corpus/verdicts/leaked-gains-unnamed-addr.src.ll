; expect: not proved
; why: LangRef, Global Variables: @a may now be merged with its like, which @use could see.
@a = internal constant i8 1
declare void @use(ptr)
define void @f() {
  call void @use(ptr @a)
  ret void
}
