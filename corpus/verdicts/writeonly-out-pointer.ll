; expect: not proved
; why: LangRef, Pointer Capture: @put may store its first argument through its second, and then the source returns 2 and the target 1.
declare void @put(ptr, ptr writeonly captures(none)) memory(argmem: write) nounwind willreturn
define i32 @src() {
  %a = alloca i32
  %b = alloca ptr
  call void @put(ptr %a, ptr %b)
  %q = load ptr, ptr %b
  store i32 1, ptr %a
  store i32 2, ptr %q
  %r = load i32, ptr %a
  ret i32 %r
}
define i32 @tgt() {
  %a = alloca i32
  %b = alloca ptr
  call void @put(ptr %a, ptr %b)
  %q = load ptr, ptr %b
  store i32 1, ptr %a
  store i32 2, ptr %q
  %r = load i32, ptr %a
  ret i32 1
}
