define float @f() {
  ret float 0.000000e+00
}
