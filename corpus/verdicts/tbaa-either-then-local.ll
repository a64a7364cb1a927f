; expect: wrong
; why: A local is written through a pointer that may be it, and read as another type.
define i16 @src(i1 noundef %c, i16 noundef %x) {
  %local = alloca i16
  %p = alloca i16
  store i16 0, ptr %p
  store i16 0, ptr %local
  %either = select i1 %c, ptr %local, ptr %p
  store i16 %x, ptr %either, !tbaa !3
  %v = load i16, ptr %local, !tbaa !3
  ret i16 %v
}
define i16 @tgt(i1 noundef %c, i16 noundef %x) {
  %local = alloca i16
  %p = alloca i16
  store i16 0, ptr %p
  store i16 0, ptr %local
  %either = select i1 %c, ptr %local, ptr %p
  store i16 %x, ptr %either, !tbaa !3
  %v = load i16, ptr %local, !tbaa !4
  ret i16 %v
}
!0 = !{!"root"}
!1 = !{!"short", !0, i64 0}
!2 = !{!"other", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
