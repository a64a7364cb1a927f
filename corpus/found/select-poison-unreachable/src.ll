define i32 @f(i32 %x, i32 %y) {
  %r = select i1 poison, i32 %x, i32 %y
  ret i32 %r
}
