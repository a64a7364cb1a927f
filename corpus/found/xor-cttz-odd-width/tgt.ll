define <2 x i65> @f(<2 x i65> %v0) {
  %v2 = and <2 x i65> %v0, <i65 2, i65 0>
  %v6 = call range(i65 63, 66) <2 x i65> @llvm.ctlz.v2i65(<2 x i65> %v2, i1 true)
  ret <2 x i65> %v6
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i65> @llvm.cttz.v2i65(<2 x i65>, i1 immarg) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i65> @llvm.ctlz.v2i65(<2 x i65>, i1 immarg) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
