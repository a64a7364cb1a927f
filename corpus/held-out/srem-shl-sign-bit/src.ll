define i6 @f(i6 %n) {
  %den = mul nsw i6 %n, 31
  %num = shl nsw i6 %n, 5
  %out = srem i6 %num, %den
  ret i6 %out
}
