define nofpclass(nzero) half @f(half nofpclass(pinf pzero psub pnorm) %v0, half %v1) {
  ret half poison
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare half @llvm.sqrt.f16(half) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
