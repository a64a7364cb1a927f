; expect: not wrong
; why: The alignment of @g is dropped as it is read, so the low bits of its address are not known to be 0, and instcombine's fold is flagged.
target datalayout = "Fn8"
define void @g() align 16 {
  ret void
}
define i64 @src() {
  %a = ptrtoint ptr @g to i64
  %r = and i64 %a, 3
  ret i64 %r
}
define i64 @tgt() {
  ret i64 0
}
