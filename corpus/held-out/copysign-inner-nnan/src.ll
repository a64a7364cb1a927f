define half @f(half %mag, half %mid, half %sgn) {
  %inner = call half @llvm.copysign.f16(half %mid, half %sgn)
  %out = call nnan half @llvm.copysign.f16(half %mag, half %inner)
  ret half %out
}

declare half @llvm.copysign.f16(half, half)
