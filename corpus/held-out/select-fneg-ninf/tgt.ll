define float @f(float %v) {
  %low = fcmp ult float %v, 0.000000e+00
  %flip = fneg ninf float %v
  %out = select ninf i1 %low, float %v, float %flip
  ret float %out
}
