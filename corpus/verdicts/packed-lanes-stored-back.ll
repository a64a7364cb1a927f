; expect: proved
; why: LangRef, store: the bit that fills up the last byte is not specified.
define void @src(ptr %p) {
  %v = load <3 x i5>, ptr %p
  store <3 x i5> %v, ptr %p
  ret void
}
define void @tgt(ptr %p) {
  ret void
}
