define <2 x i8> @f(<2 x i8> %v0) {
  %v4 = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %v0, <2 x i8> <i8 2, i8 undef>)
  ret <2 x i8> %v4
}

declare <2 x i8> @llvm.umax.v2i8(<2 x i8>, <2 x i8>)
