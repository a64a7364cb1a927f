define <2 x i70> @f(<2 x i70> %v, half nofpclass(nan) %h, <vscale x 2 x i1> %s) vscale_range(1,4) {
  %w = shl nuw <2 x i70> %v, <i70 68, i70 poison>
  %m = shufflevector <2 x i70> %w, <2 x i70> undef, <2 x i32> <i32 1, i32 poison>
  %c = fcmp ninf ule half %h, 0xH8000
  %a = call i1 @llvm.vector.reduce.or.nxv2i1(<vscale x 2 x i1> %s)
  %b = or disjoint i1 %a, %c
  %r = select i1 %b, <2 x i70> %m, <2 x i70> %v
  ret <2 x i70> %r
}
