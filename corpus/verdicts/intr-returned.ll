; expect: wrong
; why: LangRef, Parameter Attributes: returned says that the result is always that argument, which is false where %b is the greater.
define i32 @src(i32 %a, i32 %b) {
  %r = call i32 @llvm.smax.i32(i32  %a, i32 %b)
  ret i32 %r
}
define i32 @tgt(i32 %a, i32 %b) {
  %r = call i32 @llvm.smax.i32(i32 returned %a, i32 %b)
  ret i32 %r
}
