define void @f(ptr %p) {
  store i64 0, ptr %p
  store volatile i32 29, ptr %p
  ret void
}
