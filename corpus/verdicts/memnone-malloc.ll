; expect: wrong
; why: LangRef, Function Attributes: malloc reads and writes inaccessible memory, so memory(none) is false and lets two calls be merged into one block.
declare ptr @malloc(i64)
define ptr @src()  {
  %a = call ptr @malloc(i64 8)
  ret ptr %a
}
define ptr @tgt() memory(none) {
  %a = call ptr @malloc(i64 8)
  ret ptr %a
}
