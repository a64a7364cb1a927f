target datalayout = "E"
define void @f(ptr %p) {
  store i16 1, ptr %p
  ret void
}
