// expect: wrong
// why: Beside a tensor, a global that may be written is an input, whatever its initial value.
memref.global @g : memref<2xi32> = dense<[1, 2]>
func.func @f(%i: index) -> tensor<1xi32> {
  %m = memref.get_global @g : memref<2xi32>
  %x = memref.load %m[%i] : memref<2xi32>
  %t = tensor.from_elements %x : tensor<1xi32>
  return %t : tensor<1xi32>
}
