define void @f(i8 %v0, i8 %v1, i8 %v2, i8 %v3, i8 %v4, i1 %v5) {
bb0:
  br label %bb1
bb1:
  %v6 = phi i8 [ %v3, %bb0 ], [ %v1, %bb4 ]
  %v7 = icmp ne i8 %v6, %v4
  br i1 %v7, label %bb2, label %bb5
bb2:
  %v8 = phi i8 [ %v2, %bb1 ], [ %v10, %bb3 ]
  br i1 %v5, label %bb3, label %bb4
bb3:
  %v10 = add i8 %v8, 2
  %v11 = icmp ne i8 %v10, %v0
  br i1 %v11, label %bb2, label %bb4
bb4:
  br label %bb1
bb5:
  ret void
}
