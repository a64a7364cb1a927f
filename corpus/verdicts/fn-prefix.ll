; expect: not proved
; why: LangRef, Prefix Data: this is the section's own example of a load, and it gives 123 and not 0.
define void @g() prefix i32 123 {
  ret void
}
define i32 @src() {
  %p = getelementptr inbounds i32, ptr @g, i32 -1
  %r = load i32, ptr %p, align 1
  ret i32 %r
}
define i32 @tgt() {
  %p = getelementptr inbounds i32, ptr @g, i32 -1
  %r = load i32, ptr %p, align 1
  ret i32 0
}
