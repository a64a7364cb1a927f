define double @f(double %v) {
  %low = fcmp nsz olt double %v, 0.0
  %out = select i1 %low, double -0.0, double %v
  ret double %out
}
