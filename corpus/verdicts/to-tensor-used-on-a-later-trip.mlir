// expect: unknown
// why: The second trip of the target reads the tensor after the first has written the memref.
func.func @src(%m: memref<4xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  scf.for %i = %c0 to %c4 step %c1 {
    %sum = arith.addi %r, %x : i8
    memref.store %sum, %m[%i] : memref<4xi8>
  }
  return
}
func.func @tgt(%m: memref<4xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  scf.for %i = %c0 to %c4 step %c1 {
    %r = tensor.extract %t[%c0] : tensor<4xi8>
    %sum = arith.addi %r, %x : i8
    memref.store %sum, %m[%i] : memref<4xi8>
  }
  return
}
