@state = internal global i8 0
define i8 @f(ptr %p) {
  %apart = icmp ult ptr %p, @state
  %v = load i8, ptr @state
  ret i8 %v
}
