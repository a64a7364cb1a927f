define i32 @f(i1 %v0, i1 %v1, i32 %v2) {
  %v3 = call noundef range(i32 1, 128) i32 @llvm.scmp.i32.i1(i1 %v1, i1 %v0)
  %v4 = select i1 %v1, i32 %v3, i32 %v2
  ret i32 %v4
}

declare i32 @llvm.scmp.i32.i1(i1, i1)
