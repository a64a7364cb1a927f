define float @f(float %v) {
  %out = call nnan ninf nsz float @llvm.maxnum.f32(float %v, float 1.200000e+01)
  ret float %out
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
