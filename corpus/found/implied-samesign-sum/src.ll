define i1 @f(i8 %v0, i8 %v1, i1 %v2, i8 %v3) {
bb0:
  %v4 = icmp sle i8 %v0, %v3
  br i1 %v4, label %bb2, label %bb1
bb1:
  %v5 = add nsw i8 %v1, %v0
  %v6 = icmp samesign sge i8 %v5, %v1
  ret i1 %v6
bb2:
  ret i1 %v2
}
