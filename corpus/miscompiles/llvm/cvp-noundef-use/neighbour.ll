define i16 @f(i16 %n, i16 %floor) {
entry:
  %next = add i16 %n, 6
  %cap = call i16 @llvm.umax.i16(i16 %next, i16 %floor)
  %small = icmp ult i16 %n, 100
  br i1 %small, label %done, label %skip
skip:
  br label %done
done:
  %out = phi i16 [ %cap, %entry ], [ 5, %skip ]
  ret i16 %out
}
declare i16 @llvm.umax.i16(i16, i16)
