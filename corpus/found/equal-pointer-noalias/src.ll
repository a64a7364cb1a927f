@g = global i32 0

define i32 @f(ptr noalias %p) {
entry:
  store i32 1, ptr %p
  %same = icmp eq ptr %p, @g
  br i1 %same, label %write, label %done
write:
  store i32 2, ptr %p
  br label %done
done:
  %v = load i32, ptr %p
  ret i32 %v
}
