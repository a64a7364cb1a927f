; expect: not wrong
; why: The address of this internal global is never taken, so no argument points to it; gvn with globals-aa does this.
@count = internal global i32 0
define i32 @f(ptr %p) {
  store i32 1, ptr @count
  store i32 2, ptr %p
  %v = load i32, ptr @count
  ret i32 %v
}
