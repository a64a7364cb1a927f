; What MLIR 22 cannot lower of executed.mlir, written from the SPIR-V specification.
define <3 x i8> @construct(i8 %x, <2 x i8> %v) {
  %wide = shufflevector <2 x i8> %v, <2 x i8> poison, <3 x i32> <i32 0, i32 1, i32 poison>
  %r = insertelement <3 x i8> %wide, i8 %x, i32 2
  ret <3 x i8> %r
}

define i8 @extract_dynamic(<4 x i8> %v, i8 %i) {
  %r = extractelement <4 x i8> %v, i8 %i
  ret i8 %r
}

define <4 x i8> @insert_dynamic(<4 x i8> %v, i8 %x, i16 %i) {
  %r = insertelement <4 x i8> %v, i8 %x, i16 %i
  ret <4 x i8> %r
}

define <3 x i32> @dots(<4 x i8> %a, <4 x i8> %b) {
  %ua = zext <4 x i8> %a to <4 x i32>
  %ub = zext <4 x i8> %b to <4 x i32>
  %sa = sext <4 x i8> %a to <4 x i32>
  %sb = sext <4 x i8> %b to <4 x i32>
  %uu = mul <4 x i32> %ua, %ub
  %ss = mul <4 x i32> %sa, %sb
  %su = mul <4 x i32> %sa, %ub
  %u = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %uu)
  %s = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %ss)
  %m = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %su)
  %one = insertelement <3 x i32> poison, i32 %u, i32 0
  %two = insertelement <3 x i32> %one, i32 %s, i32 1
  %r = insertelement <3 x i32> %two, i32 %m, i32 2
  ret <3 x i32> %r
}

define <3 x i32> @saturating_dots(<4 x i8> %a, <4 x i8> %b, i32 %c) {
  %dots = call <3 x i32> @dots(<4 x i8> %a, <4 x i8> %b)
  %one = insertelement <3 x i32> poison, i32 %c, i32 0
  %all = shufflevector <3 x i32> %one, <3 x i32> poison, <3 x i32> zeroinitializer
  %u = call <3 x i32> @llvm.uadd.sat.v3i32(<3 x i32> %dots, <3 x i32> %all)
  %s = call <3 x i32> @llvm.sadd.sat.v3i32(<3 x i32> %dots, <3 x i32> %all)
  %r = shufflevector <3 x i32> %u, <3 x i32> %s, <3 x i32> <i32 0, i32 4, i32 5>
  ret <3 x i32> %r
}

define <2 x float> @scaled(<2 x float> %v, float %x) {
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = insertelement <2 x float> %one, float %x, i32 1
  %r = fmul <2 x float> %v, %both
  ret <2 x float> %r
}
