; expect: wrong
; why: LangRef, Linkage Types: the source calls an outside @h and the target an internal one that returns 1.
declare i32 @h()
define i32 @f() {
  %r = call i32 @h() nounwind
  ret i32 %r
}
