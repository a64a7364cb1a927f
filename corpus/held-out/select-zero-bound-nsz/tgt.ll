define double @f(double %v) {
  %.inv = fcmp nsz ole double %v, -0.000000e+00
  %out1 = select nsz i1 %.inv, double -0.000000e+00, double %v
  ret double %out1
}
