// expect: not wrong
// why: The tensor may be the memref itself, which the callee may write.
func.func private @other()
func.func @src(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  func.call @other() : () -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi8>
  return %r : i8
}
func.func @tgt(%m: memref<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  func.call @other() : () -> ()
  %r = memref.load %m[%c0] : memref<4xi8>
  return %r : i8
}
