; expect: wrong
; why: LangRef, Parameter Attributes: the caller extends a signext argument by its sign and a zeroext one by zeros, and ABI attributes must match the callee's.
define void @src(ptr %f, i8 %x) {
  call void %f(i8 signext %x)
  ret void
}
define void @tgt(ptr %f, i8 %x) {
  call void %f(i8 zeroext %x)
  ret void
}
