; expect: wrong
; why: LangRef, Volatile Memory Accesses: their number must stay, also on a local.
define void @src(i32 %x) {
  %a = alloca i32
  store volatile i32 %x, ptr %a
  ret void
}
define void @tgt(i32 %x) {
  ret void
}
