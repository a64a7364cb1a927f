@g = global i32 0

define i32 @f(ptr noalias %p) {
entry:
  store i32 1, ptr %p, align 4
  %same = icmp eq ptr %p, @g
  br i1 %same, label %write, label %done

write:                                            ; preds = %entry
  store i32 2, ptr @g, align 4
  br label %done

done:                                             ; preds = %write, %entry
  ret i32 1
}
