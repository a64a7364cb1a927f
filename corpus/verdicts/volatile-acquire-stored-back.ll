; expect: not wrong
; why: LangRef, Memory Model: a write between the load and the plain store would race with the store.
define void @src(ptr %p) {
  %v = load atomic volatile i8, ptr %p seq_cst, align 1
  store i8 %v, ptr %p
  ret void
}
define void @tgt(ptr %p) {
  %v = load atomic volatile i8, ptr %p seq_cst, align 1
  ret void
}
