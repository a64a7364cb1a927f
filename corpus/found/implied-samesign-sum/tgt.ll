define i1 @f(i8 %v0, i8 %v1, i1 %v2, i8 %v3) {
bb0:
  %v4 = icmp sle i8 %v0, %v3
  br i1 %v4, label %bb2, label %bb1

bb1:                                              ; preds = %bb0
  ret i1 true

bb2:                                              ; preds = %bb0
  ret i1 %v2
}
