; expect: wrong
; why: LangRef, call: the call's type must be the callee's, and a callee that takes a float does not receive an i32 of the same bits.
define void @src(ptr %f, float %x) {
  %i = bitcast float %x to i32
  call void %f(float %x)
  ret void
}
define void @tgt(ptr %f, float %x) {
  %i = bitcast float %x to i32
  call void %f(i32 %i)
  ret void
}
