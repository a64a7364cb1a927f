// expect: wrong
// why: --sparsification-and-bufferization hoists a tensor that it has chosen to update in place.
func.func @f(%x: i32, %y: i32, %n: index, %at: index) -> i32 {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %z to %n step %one iter_args(%sum = %x) -> i32 {
    %t = tensor.from_elements %x, %y : tensor<2xi32>
    %bit = arith.andi %i, %one : index
    %old = tensor.extract %t[%at] : tensor<2xi32>
    %new = arith.addi %sum, %old : i32
    %u = tensor.insert %new into %t[%bit] : tensor<2xi32>
    %v = tensor.extract %u[%at] : tensor<2xi32>
    scf.yield %v : i32
  }
  return %r : i32
}
