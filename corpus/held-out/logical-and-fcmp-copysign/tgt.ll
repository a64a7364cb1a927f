define i1 @f(float %v, float %sgn) {
  %signed = call float @llvm.copysign.f32(float %v, float %sgn)
  %out = fcmp oeq float %signed, 0x7FF0000000000000
  ret i1 %out
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.copysign.f32(float, float) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
