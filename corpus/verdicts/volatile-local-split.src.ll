; expect: not wrong
; why: Nobody can know where a local lies, so SROA may split one that is accessed as volatile.
define ptr @f(<2 x i32> %v0, i1 %v1) {
  %v3 = alloca { i32, i64, i32 }, i32 1
  %v4 = alloca ptr, i32 1
  %v6 = getelementptr i8, ptr %v3, i64 4
  store volatile <2 x i32> %v0, ptr %v6, align 1
  %v7 = select i1 %v1, ptr %v6, ptr %v4
  %v8 = load ptr, ptr %v7
  ret ptr %v8
}
