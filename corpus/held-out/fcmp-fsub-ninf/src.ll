define i1 @f(half %p, half %q) {
  %gap = fsub half %p, %q
  %out = fcmp ninf ogt half %gap, 0.0
  ret i1 %out
}
