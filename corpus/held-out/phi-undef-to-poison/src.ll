define i8 @f(i1 %skip, i8 %val) {
entry:
  br i1 %skip, label %side, label %join
side:
  br label %join
join:
  %out = phi i8 [ undef, %side ], [ %val, %entry ]
  ret i8 %out
}
