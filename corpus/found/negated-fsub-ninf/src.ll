define float @f(float %v0, float %v1) {
  %v2 = fsub float %v0, %v1
  %v3 = fneg ninf nsz float %v2
  ret float %v3
}
