// expect: wrong
// why: A pointer of i386 takes 4 bytes, not 8, but a module with a triple and no layout gets the default 64-bit layout.
module attributes {llvm.target_triple = "i386-unknown-linux-gnu"} {
  llvm.func @src(%p: !llvm.ptr) -> !llvm.ptr {
    %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
    llvm.return %q : !llvm.ptr
  }
  llvm.func @tgt(%p: !llvm.ptr) -> !llvm.ptr {
    %q = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return %q : !llvm.ptr
  }
}
