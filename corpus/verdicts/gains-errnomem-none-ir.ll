; expect: wrong
; why: The target promises not to touch errno, though it calls a function that may write it.
declare void @g()
define void @src() {
  call void @g()
  ret void
}
define void @tgt() memory(readwrite, errnomem: none) {
  call void @g()
  ret void
}
