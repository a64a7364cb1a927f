; expect: wrong
; why: LangRef, Thread Local Storage Models: the source writes this thread's copy and the target a variable that all threads share.
@g = thread_local global i32 0
define void @f() {
  store i32 1, ptr @g
  ret void
}
