; expect: not proved
; why: LangRef, llvm.arithmetic.fence: it forbids reassociating across it, and instcombine makes only the target return %x.
define float @src(float %x, float %y) {
  %a = fadd reassoc nsz float %x, %y
  %f = call float @llvm.arithmetic.fence.f32(float %a)
  %b = fsub reassoc nsz float %f, %y
  ret float %b
}
define float @tgt(float %x, float %y) {
  %a = fadd reassoc nsz float %x, %y
  %b = fsub reassoc nsz float %a, %y
  ret float %b
}
