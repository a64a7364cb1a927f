define i1 @f(half %p, half %q) {
  %out = fcmp ninf ogt half %p, %q
  ret i1 %out
}
