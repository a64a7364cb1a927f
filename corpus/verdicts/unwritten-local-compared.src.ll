; expect: not wrong
; why: Nothing writes @state, whether or not its address is compared.
@state = internal global i8 0
define i8 @f(ptr %p) {
  %v = load i8, ptr @state
  ret i8 %v
}
