; expect: not wrong
; why: The callee may touch only its argument, a stack slot, so it has nothing to free; opt-22 -O2 makes this change.
declare void @g(ptr) memory(argmem: readwrite)
define void @src() {
  %a = alloca i32
  call void @g(ptr %a)
  ret void
}
define void @tgt() nofree {
  %a = alloca i32
  call void @g(ptr %a)
  ret void
}
