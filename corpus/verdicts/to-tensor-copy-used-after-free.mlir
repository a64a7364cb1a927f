// expect: proved
// why: A tensor that is not writable is copied when it is updated.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %u = tensor.insert %x into %t[%c1] : tensor<4xi8>
  %r = tensor.extract %u[%c0] : tensor<4xi8>
  memref.dealloc %m : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %u = tensor.insert %x into %t[%c1] : tensor<4xi8>
  memref.dealloc %m : memref<4xi8>
  %r = tensor.extract %u[%c0] : tensor<4xi8>
  return %r : i8
}
