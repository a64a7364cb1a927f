define half @f(half %mag, half %mid, half %sgn) {
  %out = call nnan half @llvm.copysign.f16(half %mag, half %sgn)
  ret half %out
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare half @llvm.copysign.f16(half, half) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
