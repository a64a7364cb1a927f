define i1 @f(i64 %n) {
entry:
  %pos = icmp sge i64 %n, 0
  br i1 %pos, label %lower, label %other
lower:
  %step = add nsw i64 %n, -100
  %low = add nsw i64 %step, -8
  %under = icmp sle i64 %low, 0
  br i1 %under, label %ask, label %other
ask:
  %neg = icmp slt i64 %n, 0
  ret i1 %neg
other:
  ret i1 false
}
