// expect: unknown
// why: Another tensor has taken the place of the one that the target reads.
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  %new = tensor.splat %x : tensor<4xi8>
  bufferization.materialize_in_destination %new in writable %m : (tensor<4xi8>, memref<4xi8>) -> ()
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %new = tensor.splat %x : tensor<4xi8>
  bufferization.materialize_in_destination %new in writable %m : (tensor<4xi8>, memref<4xi8>) -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  return %r : i8
}
