define i8 @f(i8 %v0, i1 %v1, i8 %v2, i1 %v3, i1 %v4) {
  %v6 = srem i1 %v3, %v4
  %or.cond = select i1 %v1, i1 %v6, i1 false
  %v8 = select i1 %or.cond, i8 %v2, i8 %v0
  ret i8 %v8
}
