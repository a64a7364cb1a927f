define i16 @f(<5 x i1> %bits) {
  %1 = bitcast <5 x i1> %bits to i5
  %2 = icmp eq i5 %1, -1
  %out = zext i1 %2 to i16
  ret i16 %out
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.vector.reduce.mul.v5i16(<5 x i16>) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.vector.reduce.and.v5i1(<5 x i1>) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
