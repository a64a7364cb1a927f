; expect: proved
; why: The attributes of a call and of its callee hold together, so a null argument is undefined.
declare void @take(ptr nonnull)
declare void @use(ptr)
define void @src(ptr %p) {
  call void @take(ptr noundef %p)
  call void @use(ptr %p)
  ret void
}
define void @tgt(ptr %p) {
  call void @take(ptr noundef %p)
  call void @use(ptr nonnull %p)
  ret void
}
