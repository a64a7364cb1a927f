define i1 @f(i5 %p, i5 %q, i5 %m, i5 %n) {
  %rp = call i5 @llvm.fshl.i5(i5 %p, i5 %p, i5 %m)
  %rq = call i5 @llvm.fshl.i5(i5 %q, i5 %q, i5 %n)
  %out = icmp eq i5 %rp, %rq
  ret i1 %out
}

declare i5 @llvm.fshl.i5(i5, i5, i5)
