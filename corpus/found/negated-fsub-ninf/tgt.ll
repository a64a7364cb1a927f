define float @f(float %v0, float %v1) {
  %v3 = fsub ninf nsz float %v1, %v0
  ret float %v3
}
