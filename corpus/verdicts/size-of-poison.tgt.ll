@variable.3x64.1 = global [3 x i64] zeroinitializer

define i8 @f(i8 %v0) {
  %1 = sext i8 %v0 to i64
  %v2.idx = shl nsw i64 %1, 2
  %2 = icmp ugt i64 %v2.idx, 24
  %3 = trunc i64 %v2.idx to i8
  %4 = sub i8 24, %3
  %5 = select i1 %2, i8 0, i8 %4
  ret i8 %5
}
