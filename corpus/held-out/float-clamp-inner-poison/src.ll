define double @f(double %v) {
  %above = fcmp nnan ninf ugt double %v, 2.0
  %floor = select nnan ninf i1 %above, double %v, double 2.0
  %over = fcmp nnan ugt double %v, 40.0
  %out = select i1 %over, double 40.0, double %floor
  ret double %out
}
