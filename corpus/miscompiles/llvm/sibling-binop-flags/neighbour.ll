define i8 @f(<3 x i8> %p, <3 x i8> %q, i1 %pick) {
  %first = shufflevector <3 x i8> %p, <3 x i8> poison, <3 x i32> zeroinitializer
  %strict = add <3 x i8> %first, %q
  %loose = add <3 x i8> %p, %q
  %lane = extractelement <3 x i8> %loose, i64 0
  %all = call i8 @llvm.vector.reduce.xor.v3i8(<3 x i8> %strict)
  %out = select i1 %pick, i8 %all, i8 %lane
  ret i8 %out
}
declare i8 @llvm.vector.reduce.xor.v3i8(<3 x i8>)
