; expect: proved
; why: A size that leaves memory for a register asks no more of a callee that is nonnull.
declare nonnull ptr @get(i64) allocsize(0)
define ptr @src() {
  %slot = alloca i64
  store i64 24, ptr %slot
  %size = load i64, ptr %slot
  %p = call ptr @get(i64 %size)
  ret ptr %p
}
define ptr @tgt() {
  %p = call ptr @get(i64 24)
  ret ptr %p
}
