define i16 @f(ptr %v0, i16 %v1) {
bb0:
  br label %bb1

bb1:                                              ; preds = %bb1, %bb0
  %v3 = phi i16 [ 0, %bb0 ], [ %v7, %bb1 ]
  %v10 = phi i16 [ %v12, %bb1 ], [ 0, %bb0 ]
  %v4 = getelementptr i8, ptr %v0, i16 %v3
  %v5 = load i16, ptr %v4, align 1
  %v7 = add i16 %v3, 1
  %v9 = icmp ult i16 %v7, 2
  %v11 = getelementptr i8, ptr %v0, i16 %v10
  store i16 %v1, ptr %v11, align 1
  %v12 = add i16 %v10, 1
  %v13 = icmp ult i16 %v12, 2
  br i1 %v13, label %bb1, label %bb3

bb3:                                              ; preds = %bb1
  ret i16 %v5
}
