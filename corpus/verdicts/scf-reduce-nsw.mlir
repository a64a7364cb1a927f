// expect: wrong
// why: In another order the sum may overflow.
func.func @src(%t: tensor<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%s = %x) -> i8 {
    %e = tensor.extract %t[%i] : tensor<4xi8>
    %next = arith.addi %s, %e overflow<nsw> : i8
    scf.yield %next : i8
  }
  return %r : i8
}
func.func @tgt(%t: tensor<4xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%x) -> i8 {
    %e = tensor.extract %t[%i] : tensor<4xi8>
    scf.reduce(%e : i8) {
    ^bb0(%a: i8, %b: i8):
      %next = arith.addi %a, %b overflow<nsw> : i8
      scf.reduce.return %next : i8
    }
  }
  return %r : i8
}
