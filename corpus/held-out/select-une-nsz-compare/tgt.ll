define float @f(float %p, float %q) {
  ret float %p
}
