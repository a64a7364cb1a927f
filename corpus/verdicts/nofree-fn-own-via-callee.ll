; expect: wrong
; why: LangRef, Function Attributes: nofree covers only allocations that existed before the call, so freeing what @mk has just allocated is defined and 1 became 2.
declare ptr @mk()
declare void @free(ptr)
define i32 @src() nofree {
  %p = call nonnull noundef ptr @mk()
  call void @free(ptr %p)
  ret i32 1
}
define i32 @tgt() nofree {
  %p = call nonnull noundef ptr @mk()
  call void @free(ptr %p)
  ret i32 2
}
