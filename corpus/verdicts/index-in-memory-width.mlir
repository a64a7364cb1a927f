// expect: wrong
// why: With a 32-bit index, element 1 of a memref of index lies at byte 4, but an index in memory is given the 8 bytes of a pointer.
// args: --index-bits 32
func.func @src(%m: memref<2xindex>) -> index {
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c1] : memref<2xindex>
  return %v : index
}
func.func @tgt(%m: memref<2xindex>) -> index {
  %d = builtin.unrealized_conversion_cast %m : memref<2xindex> to !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
  %p = llvm.extractvalue %d[1] : !llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>
  %q = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %w = llvm.load %q {alignment = 1} : !llvm.ptr -> i32
  %v = builtin.unrealized_conversion_cast %w : i32 to index
  return %v : index
}
