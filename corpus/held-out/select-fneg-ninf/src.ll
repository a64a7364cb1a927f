define float @f(float %v) {
  %low = fcmp ult float %v, 0.0
  %flip = fneg ninf float %v
  %out = select i1 %low, float %v, float %flip
  ret float %out
}
