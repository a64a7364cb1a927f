; expect: not wrong
; why: By allocsize, a result that is not null has that many bytes, however many they are.
declare ptr @get(i64) allocsize(0)
define ptr @src() {
  %p = call ptr @get(i64 -1)
  ret ptr %p
}
define ptr @tgt() {
  %p = call dereferenceable_or_null(18446744073709551615) ptr @get(i64 -1)
  ret ptr %p
}
