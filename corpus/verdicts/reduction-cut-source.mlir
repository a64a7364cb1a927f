// expect: bounded
// why: A reduction that is cut off at the bound does not make the source divide by zero.
func.func @src(%t: tensor<?xindex>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xindex>
  %from = tensor.from_elements %c0 : tensor<index>
  %count = linalg.reduce ins(%t : tensor<?xindex>) outs(%from : tensor<index>) dimensions = [0]
    (%e: index, %s: index) {
      %next = arith.addi %s, %c1 : index
      linalg.yield %next : index
    }
  %sum = tensor.extract %count[] : tensor<index>
  %all = arith.cmpi sge, %sum, %n : index
  %by = arith.extui %all : i1 to i8
  %r = arith.divui %x, %by : i8
  return %r : i8
}
func.func @tgt(%t: tensor<?xindex>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xindex>
  %many = arith.constant 1000000000 : index
  %late = arith.cmpi eq, %n, %many : index
  %zero = arith.constant 0 : i8
  %r = arith.select %late, %zero, %x : i8
  return %r : i8
}
