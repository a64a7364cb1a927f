; expect: proved
; why: strncmp reads its strings whenever its length is not 0, whether or not that is written out.
declare i32 @strncmp(ptr, ptr, i64)
define i32 @src(ptr %a, ptr %b, i64 noundef %x) {
  %none = and i64 %x, 0
  %length = add i64 %none, 4
  %r = call i32 @strncmp(ptr %a, ptr %b, i64 %length)
  ret i32 %r
}
define i32 @tgt(ptr %a, ptr %b, i64 noundef %x) {
  %r = call i32 @strncmp(ptr %a, ptr %b, i64 4)
  ret i32 %r
}
