define ptr @f(ptr %left, ptr %right) {
  %same = icmp eq ptr %left, %right
  %held = freeze i1 %same
  %out = select i1 %held, ptr %left, ptr %right
  ret ptr %out
}
