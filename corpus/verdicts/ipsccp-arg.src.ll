; expect: not wrong
; why: LangRef, Linkage Types: the only caller of the internal @h no longer uses its result (ipsccp does this; with --with the verdict is unknown, with two files it is wrong).
define internal i32 @h(i32 %x) {
  ret i32 %x
}
define i32 @f() {
  %r = call i32 @h(i32 3)
  ret i32 %r
}
