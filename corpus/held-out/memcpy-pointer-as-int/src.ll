@cell = global i16 3
@table = constant [1 x ptr] [ptr @cell]
define void @f(ptr %to) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr @table, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
