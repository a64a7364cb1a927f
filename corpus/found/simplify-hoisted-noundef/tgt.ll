define void @f(i1 %v0, i8 %v1, i8 %v2) {
bb0:
  %v4 = call noundef i8 @llvm.cttz.i8(i8 %v1, i1 false)
  br label %bb1

bb1:                                              ; preds = %bb1, %bb0
  %v0.not = xor i1 %v0, true
  %v5 = icmp ult i8 %v4, %v2
  %or.cond = select i1 %v0.not, i1 %v5, i1 false
  br i1 %or.cond, label %bb1, label %bb3

bb3:                                              ; preds = %bb1
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.cttz.i8(i8, i1 immarg) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
