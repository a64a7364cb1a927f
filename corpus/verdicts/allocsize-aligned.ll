; expect: not wrong
; why: LLVM takes an allocation to have the alignment that it promises, and so to be no poison.
declare ptr @get(i64) allocsize(0)
define ptr @src() {
  %p = call align 64 ptr @get(i64 128)
  ret ptr %p
}
define ptr @tgt() {
  %p = call align 64 dereferenceable_or_null(128) ptr @get(i64 128)
  ret ptr %p
}
