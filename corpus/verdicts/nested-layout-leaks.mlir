// expect: wrong
// why: The big-endian layout of an unrelated nested module is applied to the whole file, so the first byte of a stored 0x0102 is taken to be 1, not 2.
module {
  module @other attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  }
  llvm.func @src(%p: !llvm.ptr) -> i8 {
    %c = llvm.mlir.constant(258 : i16) : i16
    llvm.store %c, %p : i16, !llvm.ptr
    %r = llvm.load %p : !llvm.ptr -> i8
    llvm.return %r : i8
  }
  llvm.func @tgt(%p: !llvm.ptr) -> i8 {
    %c = llvm.mlir.constant(258 : i16) : i16
    llvm.store %c, %p : i16, !llvm.ptr
    %r = llvm.mlir.constant(1 : i8) : i8
    llvm.return %r : i8
  }
}
