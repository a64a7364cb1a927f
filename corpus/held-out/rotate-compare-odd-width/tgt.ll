define i1 @f(i5 %p, i5 %q, i5 %m, i5 %n) {
  %1 = sub i5 %m, %n
  %2 = call i5 @llvm.fshl.i5(i5 %p, i5 %p, i5 %1)
  %out = icmp eq i5 %q, %2
  ret i1 %out
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i5 @llvm.fshl.i5(i5, i5, i5) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
