define i8 @f(i1 %skip, i8 %val) {
entry:
  br i1 %skip, label %side, label %join

side:                                             ; preds = %entry
  br label %join

join:                                             ; preds = %side, %entry
  ret i8 %val
}
