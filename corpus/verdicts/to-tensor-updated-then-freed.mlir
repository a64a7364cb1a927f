// expect: unknown
// why: A writable tensor may stay in its memref through a loop.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi8> to tensor<4xi8>
  %u = scf.for %i = %c1 to %c4 step %c1 iter_args(%s = %t) -> tensor<4xi8> {
    %next = tensor.insert %x into %s[%i] : tensor<4xi8>
    scf.yield %next : tensor<4xi8>
  }
  %r = tensor.extract %u[%c0] : tensor<4xi8>
  memref.dealloc %m : memref<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi8> to tensor<4xi8>
  %u = scf.for %i = %c1 to %c4 step %c1 iter_args(%s = %t) -> tensor<4xi8> {
    %next = tensor.insert %x into %s[%i] : tensor<4xi8>
    scf.yield %next : tensor<4xi8>
  }
  memref.dealloc %m : memref<4xi8>
  %r = tensor.extract %u[%c0] : tensor<4xi8>
  return %r : i8
}
