define i16 @f(i16 %n) {
  %idle.scalar = add nuw i16 %n, 5
  ret i16 %idle.scalar
}
