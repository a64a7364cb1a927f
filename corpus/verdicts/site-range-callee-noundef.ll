; expect: wrong
; why: The attributes of a call and of its callee hold together, so a result outside the range is undefined.
declare noundef i8 @give()
define void @src() {
  %r = call i8 @give()
  ret void
}
define void @tgt() {
  %r = call range(i8 0, 9) i8 @give()
  ret void
}
