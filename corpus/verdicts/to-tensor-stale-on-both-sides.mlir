// expect: proved
// why: The target reads the tensor only where the source does.
func.func private @other()
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  func.call @other() : () -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  %s = arith.addi %r, %x : i8
  return %s : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  func.call @other() : () -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  %s = arith.addi %x, %r : i8
  return %s : i8
}
