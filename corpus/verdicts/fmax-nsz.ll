; expect: not proved
; why: C17 7.12.12.2 and LangRef, llvm.maxnum: fmax(-1, +0) is +0, as the sign is open only where both operands are zeros.
declare double @fmax(double, double)
define double @src() {
  %r = call double @fmax(double -1.0, double 0.0)
  ret double %r
}
define double @tgt() {
  ret double -0.0
}
