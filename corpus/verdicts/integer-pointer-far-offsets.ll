; expect: not wrong
; why: LangRef, Allocated Objects: no object is large enough for both offsets, so the source gives poison.
define ptr @src(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr inbounds i8, ptr %p, i64 9223372036854775807
  %r = getelementptr inbounds i8, ptr %q, i64 2
  ret ptr %r
}
define ptr @tgt(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %r = getelementptr inbounds i8, ptr %p, i64 -9223372036854775807
  ret ptr %r
}
