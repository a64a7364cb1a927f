define i32 @f(i32 %first, i32 %later) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %first, %entry ], [ %later, %loop ]
  %sum = add nsw i32 %x, 2
  %again = icmp samesign slt i32 %sum, 5
  br i1 %again, label %loop, label %done
done:
  ret i32 %x
}
