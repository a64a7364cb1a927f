; expect: proved
; why: allocsize promises as much of a size that is computed as of one that is written out.
declare ptr @get(i64, i64) allocsize(0, 1)
define ptr @src(i64 noundef %x) {
  %none = and i64 %x, 0
  %size = add i64 %none, 400
  %p = call ptr @get(i64 %size, i64 2)
  ret ptr %p
}
define ptr @tgt(i64 noundef %x) {
  %p = call dereferenceable_or_null(800) ptr @get(i64 400, i64 2)
  ret ptr %p
}
