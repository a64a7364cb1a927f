define ptr @f(ptr %left, ptr %right) {
  ret ptr %right
}
