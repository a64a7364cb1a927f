define i8 @f(i8 %v0, i1 %v1, i8 %v2, i1 %v3, i1 %v4) {
bb0:
  br i1 %v1, label %bb1, label %bb2
bb1:
  %v6 = srem i1 %v3, %v4
  br label %bb2
bb2:
  %v7 = phi i1 [ false, %bb0 ], [ %v6, %bb1 ]
  br i1 %v7, label %bb3, label %bb5
bb3:
  br label %bb4
bb4:
  br label %bb5
bb5:
  %v8 = phi i8 [ %v0, %bb2 ], [ %v2, %bb4 ]
  ret i8 %v8
}
