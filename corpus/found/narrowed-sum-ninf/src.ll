define half @f(half %v0, half %v1) {
  %v2 = fpext half %v0 to float
  %v3 = fpext half %v1 to float
  %v4 = fadd ninf float %v2, %v3
  %v5 = fptrunc float %v4 to half
  ret half %v5
}
