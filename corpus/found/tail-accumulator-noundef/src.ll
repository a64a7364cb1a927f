define i8 @f(i8 %v0, i8 %v1, ptr %v2) {
bb0:
  br i1 true, label %bb1, label %bb2
bb1:
  ret i8 %v1
bb2:
  %v4 = call i8 @f(i8 %v0, i8 %v1, ptr %v2)
  %v6 = call noundef i8 @llvm.umax.i8(i8 %v4, i8 2)
  ret i8 %v6
}

declare i8 @llvm.umax.i8(i8, i8)
