; expect: wrong
; why: LangRef, The llvm.global_ctors Global Variable: the source runs @init at start-up and the target does not.
@g = global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr null }]
define void @init() {
  store i32 1, ptr @g
  ret void
}
