define i16 @f(i16 %v0, i16 %v1) {
  %v3 = icmp uge i16 %v0, 1
  %v4 = call range(i16 1, 14) i16 @llvm.umin.i16(i16 %v0, i16 %v1)
  %v5 = select i1 %v3, i16 %v4, i16 %v0
  ret i16 %v5
}

declare i16 @llvm.umin.i16(i16, i16)
