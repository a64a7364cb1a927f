define i1 @f(i16 %n) {
  %low = icmp ult i16 %n, 20
  %high = icmp ugt i16 %n, 5
  %out = or disjoint i1 %low, %high
  ret i1 %out
}
