; expect: wrong
; why: allocsize promises no more bytes than were asked for, which may be one.
declare ptr @get(i64) allocsize(0)
define ptr @src(i64 noundef %n) {
  %p = call ptr @get(i64 %n)
  ret ptr %p
}
define ptr @tgt(i64 noundef %n) {
  %p = call dereferenceable_or_null(2) ptr @get(i64 %n)
  ret ptr %p
}
