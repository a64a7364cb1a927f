// expect: unknown
// why: Once it is bufferized, the target reads freed memory.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  memref.dealloc %m : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  memref.dealloc %m : memref<4xi8>
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  return %r : i8
}
