define i6 @f(i6 %n) {
  %out = sub nsw i6 0, %n
  ret i6 %out
}
