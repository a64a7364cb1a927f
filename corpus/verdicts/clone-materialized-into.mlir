// expect: unknown
// why: The clone may be the memref itself.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %r = memref.load %m[%c0] : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %k = bufferization.clone %m : memref<4xi8> to memref<4xi8>
  %new = tensor.splat %x : tensor<4xi8>
  bufferization.materialize_in_destination %new in writable %k : (tensor<4xi8>, memref<4xi8>) -> ()
  %r = memref.load %m[%c0] : memref<4xi8>
  return %r : i8
}
