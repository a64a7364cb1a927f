@cell = global i16 3
@table = constant [1 x ptr] [ptr @cell]

define void @f(ptr %to) {
  store i64 ptrtoint (ptr @cell to i64), ptr %to, align 1
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
