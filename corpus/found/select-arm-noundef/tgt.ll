define i32 @f(i1 %v0, i1 %v1, i32 %v2) {
  %v3 = call noundef range(i32 1, 128) i32 @llvm.scmp.i32.i1(i1 true, i1 %v0)
  %v4 = select i1 %v1, i32 %v3, i32 %v2
  ret i32 %v4
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i32 -1, 2) i32 @llvm.scmp.i32.i1(i1, i1) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
