; expect: not wrong
; why: LLVM takes an allocation that is nonnull to have succeeded, and so to be dereferenceable.
declare noalias ptr @get(i64) allocsize(0)
define ptr @src() {
  %p = call nonnull ptr @get(i64 24)
  ret ptr %p
}
define ptr @tgt() {
  %p = call nonnull dereferenceable(24) ptr @get(i64 24)
  ret ptr %p
}
