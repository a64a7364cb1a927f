// expect: not wrong
// why: A count that is cut off at the bound does not make the target divide by zero. The empty loop rules out poison.
func.func @src(%n: index, %x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  scf.for %i = %n to %n step %c1 {
  }
  return %x : i8
}
func.func @tgt(%n: index, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = affine.for %i = 0 to %n iter_args(%s = %c0) -> index {
    %next = arith.addi %s, %c1 : index
    affine.yield %next : index
  }
  %all = arith.cmpi sge, %sum, %n : index
  %by = arith.extui %all : i1 to i8
  %r = arith.divui %x, %by : i8
  return %r : i8
}
