; expect: not proved
; why: LangRef, Data Layout: the store writes other bytes.
target datalayout = "e"
define void @f(ptr %p) {
  store i16 1, ptr %p
  %dead = add i8 1, 1
  ret void
}
