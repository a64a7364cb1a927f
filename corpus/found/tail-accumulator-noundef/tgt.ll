define i8 @f(i8 %v0, i8 %v1, ptr %v2) {
bb0:
  br label %tailrecurse

tailrecurse:                                      ; preds = %bb2, %bb0
  %accumulator.tr = phi i8 [ 0, %bb0 ], [ %v6, %bb2 ]
  br i1 true, label %bb1, label %bb2

bb1:                                              ; preds = %tailrecurse
  %accumulator.ret.tr = tail call noundef i8 @llvm.umax.i8(i8 %accumulator.tr, i8 %v1)
  ret i8 %accumulator.ret.tr

bb2:                                              ; preds = %tailrecurse
  %v6 = tail call noundef i8 @llvm.umax.i8(i8 %accumulator.tr, i8 2)
  br label %tailrecurse
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.umax.i8(i8, i8) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
