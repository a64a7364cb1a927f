define i1 @f(i32 %n) {
entry:
  %neg = icmp sgt i32 %n, 0
  br i1 %neg, label %scale, label %other
scale:
  %moved = add nsw i32 %n, 3
  %once = mul nsw i32 %moved, 2
  %twice = mul nsw i32 %once, 2
  %out = icmp sgt i32 %twice, 0
  ret i1 %out
other:
  ret i1 false
}
