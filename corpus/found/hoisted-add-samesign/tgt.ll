define i32 @f(i32 %first, i32 %later) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %x = phi i32 [ %first, %entry ], [ %later, %loop ]
  %again = icmp samesign slt i32 %x, 3
  br i1 %again, label %loop, label %done

done:                                             ; preds = %loop
  %x.lcssa = phi i32 [ %x, %loop ]
  ret i32 %x.lcssa
}
