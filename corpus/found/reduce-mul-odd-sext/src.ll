define i8 @f(<1 x i1> %v0) {
  %v1 = sext <1 x i1> %v0 to <1 x i8>
  %v2 = call i8 @llvm.vector.reduce.mul.v1i8(<1 x i8> %v1)
  ret i8 %v2
}

declare i8 @llvm.vector.reduce.mul.v1i8(<1 x i8>)
