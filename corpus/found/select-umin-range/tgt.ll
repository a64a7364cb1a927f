define i16 @f(i16 %v0, i16 %v1) {
  %v1.fr = freeze i16 %v1
  %v4 = call range(i16 1, 14) i16 @llvm.umin.i16(i16 %v0, i16 %v1.fr)
  ret i16 %v4
}

declare i16 @llvm.umin.i16(i16, i16)
