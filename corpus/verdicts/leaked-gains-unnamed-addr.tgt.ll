@a = internal unnamed_addr constant i8 1
declare void @use(ptr)
define void @f() {
  call void @use(ptr @a)
  ret void
}
