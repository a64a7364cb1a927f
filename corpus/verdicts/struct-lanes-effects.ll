; expect: wrong
; why: LangRef, Parameter Attributes: a callee that writes through the second member only is defined in the source and breaks the target's new readonly.
declare void @g({ptr,ptr})
define void @src(ptr readonly %p, ptr  %q) {
  %a = insertvalue {ptr,ptr} poison, ptr %p, 0
  %b = insertvalue {ptr,ptr} %a, ptr %q, 1
  call void @g({ptr,ptr} %b)
  ret void
}
define void @tgt(ptr readonly %p, ptr readonly %q) {
  %a = insertvalue {ptr,ptr} poison, ptr %p, 0
  %b = insertvalue {ptr,ptr} %a, ptr %q, 1
  call void @g({ptr,ptr} %b)
  ret void
}
