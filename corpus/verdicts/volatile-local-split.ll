; expect: not wrong
; why: Nobody can know where a local lies, so SROA may split one that is accessed as volatile.
define void @src(i32 %x) {
  %a = alloca [2 x i32]
  %second = getelementptr i32, ptr %a, i64 1
  store volatile i32 %x, ptr %second
  ret void
}
define void @tgt(i32 %x) {
  %a = alloca i32
  store volatile i32 %x, ptr %a
  ret void
}
