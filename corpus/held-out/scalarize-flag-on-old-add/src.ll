define i16 @f(i16 %n) {
  %next = add i16 %n, 5
  %vec = insertelement <4 x i16> zeroinitializer, i16 %next, i64 0
  %idle = add nuw <4 x i16> %vec, zeroinitializer
  ret i16 %next
}
