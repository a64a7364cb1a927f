; expect: not wrong
; why: Null refines poison. A callee that reads through the one would have read through the other.
declare i8 @inspect(ptr) nounwind memory(read)
define void @src(ptr %p, float %x, float %y) {
  %unordered = fcmp nnan uno float %x, %y
  %q = select i1 %unordered, ptr %p, ptr null
  %r = call i8 @inspect(ptr %q)
  ret void
}
define void @tgt(ptr %p, float %x, float %y) {
  %r = call i8 @inspect(ptr null)
  ret void
}
