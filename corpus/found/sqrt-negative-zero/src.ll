define nofpclass(nzero) half @f(half nofpclass(pzero psub pnorm pinf) %v0, half %v1) {
  %v2 = call half @llvm.sqrt.f32(half %v0)
  %v3 = fmul nnan half %v1, %v2
  ret half %v3
}

declare half @llvm.sqrt.f32(half)
