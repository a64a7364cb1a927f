// expect: unknown
// why: A choice, a slice and its buffer all lie in the memref that is freed.
func.func @src(%m: memref<4xi8>, %o: tensor<4xi8>, %c: i1) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %either = arith.select %c, %t, %o : tensor<4xi8>
  %part = tensor.extract_slice %either[0] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %b = bufferization.to_buffer %part read_only : tensor<2xi8> to memref<2xi8>
  %r = memref.load %b[%c0] : memref<2xi8>
  memref.dealloc %m : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %o: tensor<4xi8>, %c: i1) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %either = arith.select %c, %t, %o : tensor<4xi8>
  %part = tensor.extract_slice %either[0] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %b = bufferization.to_buffer %part read_only : tensor<2xi8> to memref<2xi8>
  memref.dealloc %m : memref<4xi8>
  %r = memref.load %b[%c0] : memref<2xi8>
  return %r : i8
}
