define void @f(i8 %v0, i8 %v1, i8 %v2, i8 %v3, i8 %v4, i1 %v5) {
bb0:
  %0 = add i8 %v0, -2
  %1 = sub i8 %0, %v2
  %2 = trunc i8 %1 to i1
  %3 = zext i8 %1 to i32
  %4 = lshr i32 %3, 1
  %5 = add nuw nsw i32 %4, 1
  br label %bb1
bb1:
  %v6 = phi i8 [ %v3, %bb0 ], [ %v1, %bb4 ]
  %v7 = icmp ne i8 %v6, %v4
  br i1 %v7, label %bb2.preheader, label %bb5
bb2.preheader:
  %min.iters.check = icmp ult i32 %5, 4
  br i1 %min.iters.check, label %scalar.ph, label %vector.scevcheck
vector.scevcheck:
  br i1 %2, label %scalar.ph, label %vector.ph
vector.ph:
  %n.mod.vf = urem i32 %5, 4
  %n.vec = sub i32 %5, %n.mod.vf
  %broadcast.splatinsert = insertelement <4 x i1> poison, i1 %v5, i64 0
  %broadcast.splat = shufflevector <4 x i1> %broadcast.splatinsert, <4 x i1> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %.cast = trunc i32 %n.vec to i8
  %6 = mul i8 %.cast, 2
  %7 = add i8 %v2, %6
  %8 = xor <4 x i1> %broadcast.splat, <i1 true, i1 true, i1 true, i1 true>
  %9 = freeze <4 x i1> %8
  %10 = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %9)
  br label %vector.body
vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %index.next = add nuw i32 %index, 4
  %11 = icmp eq i32 %index.next, %n.vec
  %12 = or i1 %10, %11
  br i1 %12, label %middle.split, label %vector.body
middle.split:
  br i1 %10, label %vector.early.exit, label %middle.block
middle.block:
  %cmp.n = icmp eq i32 %5, %n.vec
  br i1 %cmp.n, label %bb4, label %scalar.ph
vector.early.exit:
  br label %bb4
scalar.ph:
  %bc.resume.val = phi i8 [ %v2, %bb2.preheader ], [ %v2, %vector.scevcheck ], [ %7, %middle.block ]
  br label %bb2
bb2:
  %v8 = phi i8 [ %bc.resume.val, %scalar.ph ], [ %v10, %bb3 ]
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

declare i1 @llvm.vector.reduce.or.v4i1(<4 x i1>)
