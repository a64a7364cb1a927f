; expect: wrong
; why: LangRef, Calling Conventions: caller and callee must match or behaviour is undefined, so every outside caller of this function breaks.
define  i32 @src(i32 %x) {
  ret i32 %x
}
define win64cc i32 @tgt(i32 %x) {
  ret i32 %x
}
