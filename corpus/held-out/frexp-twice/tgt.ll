define { half, i32 } @f(half %v) {
  %once = call { half, i32 } @llvm.frexp.f16.i32(half %v)
  ret { half, i32 } %once
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { half, i32 } @llvm.frexp.f16.i32(half) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
