define float @f(float %v) {
  %big = fcmp ogt float %v, 12.0
  %out = select nnan ninf nsz i1 %big, float %v, float 12.0
  ret float %out
}
