define i1 @f(double %v0, double %v1) {
  %v3 = call double @llvm.ldexp.f64.i8(double %v0, i8 -1)
  %v4 = fcmp olt double %v3, %v1
  ret i1 %v4
}

declare double @llvm.ldexp.f64.i8(double, i8)
