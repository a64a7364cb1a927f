target triple = "x86_64-unknown-linux-gnu"

declare i32 @weigh(i32 noundef) nounwind willreturn memory(none)

define dso_local float @pick(i32 noundef %n, ptr addrspace(1) noundef %p) nounwind {
  %w = call i32 @weigh(i32 noundef %n) nounwind willreturn memory(none)
  switch i32 %w, label %stop [i32 3, label %add]
add:
  %at = getelementptr i8, ptr addrspace(1) %p, i64 4
  %x = load float, ptr addrspace(1) %at, align 4
  %s = fadd float %x, %x
  %r = fneg float %s
  ret float %r
stop:
  call void @llvm.trap()
  unreachable
}
