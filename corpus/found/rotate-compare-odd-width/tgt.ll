define i1 @f(i3 %v0, i3 %v1, i3 %v2) {
  %1 = sub i3 %v0, %v2
  %2 = call i3 @llvm.fshl.i3(i3 %v1, i3 %v1, i3 %1)
  %v5 = icmp ne i3 %v1, %2
  ret i1 %v5
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i3 @llvm.fshr.i3(i3, i3, i3) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i3 @llvm.fshl.i3(i3, i3, i3) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
