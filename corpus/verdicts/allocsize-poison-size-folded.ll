; expect: not wrong
; why: A size that may be poison may become a constant, though allocsize then promises more.
declare ptr @resize(ptr, i8) allocsize(1)
define void @src(ptr %p, i8 %x) {
  %size = or i8 -1, %x
  %q = call ptr @resize(ptr %p, i8 %size)
  ret void
}
define void @tgt(ptr %p, i8 %x) {
  %q = call ptr @resize(ptr %p, i8 -1)
  ret void
}
