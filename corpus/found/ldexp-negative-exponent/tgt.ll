define i1 @f(double %v0, double %v1) {
  %v3 = fmul double %v0, 0x4FE0000000000000
  %v4 = fcmp olt double %v3, %v1
  ret i1 %v4
}
