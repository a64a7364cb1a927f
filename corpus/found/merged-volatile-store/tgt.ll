define void @f(ptr %p) {
  store i64 29, ptr %p, align 4
  ret void
}
