define i1 @f(float %v, float %sgn) {
  %signed = call float @llvm.copysign.f32(float %v, float %sgn)
  %real = fcmp ord float %v, 0.0
  %huge = fcmp uge float %signed, 0x7FF0000000000000
  %out = select i1 %real, i1 %huge, i1 false
  ret i1 %out
}

declare float @llvm.copysign.f32(float, float)
