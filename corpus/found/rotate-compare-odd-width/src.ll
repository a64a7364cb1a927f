define i1 @f(i3 %v0, i3 %v1, i3 %v2) {
  %v3 = call i3 @llvm.fshr.i3(i3 %v1, i3 %v1, i3 %v0)
  %v4 = call i3 @llvm.fshr.i3(i3 %v1, i3 %v1, i3 %v2)
  %v5 = icmp ne i3 %v3, %v4
  ret i1 %v5
}

declare i3 @llvm.fshr.i3(i3, i3, i3)
