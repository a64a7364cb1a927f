// expect: not wrong
// why: The update of a writable tensor may show in its memref.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi8> to tensor<4xi8>
  %u = tensor.insert %x into %t[%c1] : tensor<4xi8>
  %r = memref.load %m[%c1] : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1] : memref<4xi8>
  %r = memref.load %m[%c1] : memref<4xi8>
  return %r : i8
}
