; expect: not wrong
; why: The source writes both words, so an object holds the second address too.
define void @src([2 x i32] %v0) {
  %v2 = inttoptr i32 1073741824 to ptr
  store [2 x i32] %v0, ptr %v2
  ret void
}
define void @tgt([2 x i32] %v0) {
  %v0.elt = extractvalue [2 x i32] %v0, 0
  store i32 %v0.elt, ptr inttoptr (i64 1073741824 to ptr), align 4
  %v0.elt1 = extractvalue [2 x i32] %v0, 1
  store i32 %v0.elt1, ptr inttoptr (i64 1073741828 to ptr), align 4
  ret void
}
