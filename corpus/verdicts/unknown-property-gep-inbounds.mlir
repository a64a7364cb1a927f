// expect: not proved
// why: The parser drops keys of <{...}> that it does not know, so the inbounds (version 19's generic spelling) that the target gains is never seen.
llvm.func @src(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %q = "llvm.getelementptr"(%p, %i) <{elem_type = i32, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.return %q : !llvm.ptr
}
llvm.func @tgt(%p: !llvm.ptr, %i: i64) -> !llvm.ptr {
  %q = "llvm.getelementptr"(%p, %i) <{elem_type = i32, inbounds, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.return %q : !llvm.ptr
}
