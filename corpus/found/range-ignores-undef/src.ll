define i8 @f(i8 %v0, i1 %v1) {
  %v4 = select i1 %v1, i8 undef, i8 2
  %v5 = call i8 @llvm.uadd.sat.i8(i8 %v4, i8 %v0)
  ret i8 %v5
}

declare i8 @llvm.uadd.sat.i8(i8, i8)
