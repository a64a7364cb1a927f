define double @f(double %v) {
  %above.inv = fcmp nnan ninf ole double %v, 2.000000e+00
  %floor = select nnan ninf i1 %above.inv, double 2.000000e+00, double %v
  %.inv = fcmp nnan ole double %floor, 4.000000e+01
  %out1 = select nnan i1 %.inv, double %floor, double 4.000000e+01
  ret double %out1
}
