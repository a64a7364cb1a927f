; expect: unknown
; why: LangRef 22 lets a compiler assume that a volatile cmpxchg returns, and later ones do not.
define void @src(ptr %p) {
  %old = cmpxchg volatile ptr %p, i8 0, i8 1 monotonic monotonic
  unreachable
}
define void @tgt(ptr %p) {
  unreachable
}
