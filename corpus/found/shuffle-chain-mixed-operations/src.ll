define i8 @f(<4 x i8> %v0) {
  %v2 = shufflevector <4 x i8> %v0, <4 x i8> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>
  %v3 = call <4 x i8> @llvm.umax.v4i8(<4 x i8> %v0, <4 x i8> %v2)
  %v4 = shufflevector <4 x i8> %v3, <4 x i8> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %v5 = add <4 x i8> %v3, %v4
  %v7 = extractelement <4 x i8> %v5, i8 0
  ret i8 %v7
}

declare <4 x i8> @llvm.umax.v4i8(<4 x i8>, <4 x i8>)
