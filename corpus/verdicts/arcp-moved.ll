; expect: not proved
; why: LangRef, Fast-Math Flags: only the target's division by 3 has arcp, and instcombine makes it a product that rounds otherwise.
define float @src(float noundef %x) {
  %q = fdiv float %x, 3.0
  %r = fdiv arcp float %q, 1.0
  ret float %r
}
define float @tgt(float noundef %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}
