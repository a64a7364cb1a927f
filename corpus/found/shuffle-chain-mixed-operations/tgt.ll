define i8 @f(<4 x i8> %v0) {
  %v7 = call i8 @llvm.vector.reduce.umax.v4i8(<4 x i8> %v0)
  ret i8 %v7
}

declare i8 @llvm.vector.reduce.umax.v4i8(<4 x i8>)
