define <2 x i1> @f() {
  %v2 = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i64(i64 -1, i64 2)
  ret <2 x i1> %v2
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i64(i64, i64)
