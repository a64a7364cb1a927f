// expect: not wrong
// why: A memref that a call returns is not assumed to agree with its type, so the stock --canonicalize fold of memref.dim is flagged.
func.func private @g() -> memref<4xi32>
func.func @src() -> index {
  %c0 = arith.constant 0 : index
  %m = call @g() : () -> memref<4xi32>
  %d = memref.dim %m, %c0 : memref<4xi32>
  return %d : index
}
func.func @tgt() -> index {
  %c4 = arith.constant 4 : index
  %m = call @g() : () -> memref<4xi32>
  return %c4 : index
}
