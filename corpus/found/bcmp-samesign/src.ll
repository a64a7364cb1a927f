target triple = "x86_64-unknown-linux-gnu"
define i1 @f(ptr %v0, ptr %v1, i64 %v2) {
  %v3 = call i32 @memcmp(ptr %v1, ptr %v0, i64 %v2)
  %v5 = icmp samesign eq i32 %v3, 0
  ret i1 %v5
}

declare i32 @memcmp(ptr nocapture, ptr nocapture, i64) willreturn nounwind nofree mustprogress nocallback memory(none, argmem: read)
