define float @f(double %wide) {
  %mag = call ninf double @llvm.fabs.f64(double %wide)
  %out = fptrunc double %mag to float
  ret float %out
}

declare double @llvm.fabs.f64(double)
