define half @f(half %v0, half %v1) {
  %v5 = fadd ninf half %v0, %v1
  ret half %v5
}
