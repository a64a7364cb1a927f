define i16 @f(<5 x i1> %bits) {
  %wide = sext <5 x i1> %bits to <5 x i16>
  %out = call i16 @llvm.vector.reduce.mul.v5i16(<5 x i16> %wide)
  ret i16 %out
}

declare i16 @llvm.vector.reduce.mul.v5i16(<5 x i16>)
