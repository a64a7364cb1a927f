define <2 x i8> @f(<2 x i8> %p, <2 x i8> %q) {
  %inv = xor <2 x i8> %p, <i8 poison, i8 -1>
  %out = call <2 x i8> @llvm.uadd.sat.v2i8(<2 x i8> %inv, <2 x i8> %q)
  ret <2 x i8> %out
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i8> @llvm.uadd.sat.v2i8(<2 x i8>, <2 x i8>) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
