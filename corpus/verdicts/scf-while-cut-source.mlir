// expect: bounded
// why: A count that is cut off at the bound does not make the source divide by zero.
func.func @src(%n: index, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.while (%s = %c0) : (index) -> index {
    %more = arith.cmpi slt, %s, %n : index
    scf.condition(%more) %s : index
  } do {
  ^bb0(%s: index):
    %next = arith.addi %s, %c1 : index
    scf.yield %next : index
  }
  %all = arith.cmpi sge, %sum, %n : index
  %by = arith.extui %all : i1 to i8
  %r = arith.divui %x, %by : i8
  return %r : i8
}
func.func @tgt(%n: index, %x: i8) -> i8 {
  %many = arith.constant 1000000000 : index
  %late = arith.cmpi eq, %n, %many : index
  %zero = arith.constant 0 : i8
  %r = arith.select %late, %zero, %x : i8
  return %r : i8
}
