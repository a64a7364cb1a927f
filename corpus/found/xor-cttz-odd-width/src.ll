define <2 x i65> @f(<2 x i65> %v0) {
  %v2 = and <2 x i65> %v0, <i65 2, i65 0>
  %v4 = call <2 x i65> @llvm.cttz.v2i65(<2 x i65> %v2, i1 true)
  %v6 = xor <2 x i65> %v4, <i65 64, i65 64>
  ret <2 x i65> %v6
}

declare <2 x i65> @llvm.cttz.v2i65(<2 x i65>, i1)
