func.func @f(%x: i32, %v: vector<2xi32>, %mask: vector<2xi1>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %old = tensor.from_elements %x, %x : tensor<2xi32>
  %new = vector.transfer_write %v, %old[%c0], %mask {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %a = tensor.extract %new[%c0] : tensor<2xi32>
  %b = tensor.extract %old[%c0] : tensor<2xi32>
  return %a, %b : i32, i32
}
