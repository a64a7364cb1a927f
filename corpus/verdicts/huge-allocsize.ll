; expect: proved
; why: LangRef, allocsize: the result is null or has so many bytes, however many they are.
declare ptr @make(i64) allocsize(0)
define ptr @src() {
  %p = call ptr @make(i64 4294967295)
  ret ptr %p
}
define ptr @tgt() {
  %p = call dereferenceable_or_null(4294967295) ptr @make(i64 4294967295)
  ret ptr %p
}
