define void @f(i1 %v0, i8 %v1, i8 %v2) {
bb0:
  br label %bb1
bb1:
  br i1 %v0, label %bb3, label %bb2
bb2:
  %v4 = call noundef i8 @llvm.cttz.i8(i8 %v1, i1 false)
  %v5 = icmp ult i8 %v4, %v2
  br i1 %v5, label %bb1, label %bb3
bb3:
  ret void
}

declare i8 @llvm.cttz.i8(i8, i1)
