// expect: unknown
// why: The target returns a tensor that lies in its own frame.
func.func @src(%x: i8) -> tensor<4xi8> {
  %m = memref.alloc() : memref<4xi8>
  linalg.fill ins(%x : i8) outs(%m : memref<4xi8>)
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  return %t : tensor<4xi8>
}
func.func @tgt(%x: i8) -> tensor<4xi8> {
  %m = memref.alloca() : memref<4xi8>
  linalg.fill ins(%x : i8) outs(%m : memref<4xi8>)
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  return %t : tensor<4xi8>
}
