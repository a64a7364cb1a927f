define float @f(float %p, float %q) {
  %differ = fcmp nsz une float %p, %q
  %out = select i1 %differ, float %p, float %q
  ret float %out
}
