// expect: wrong
// why: A number is not taken to be a modest size where the loop that uses it makes no trip.
func.func @src(%n: index, %trips: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %trips step %c1 {
    %e = tensor.empty(%n) : tensor<?xi8>
  }
  %huge = arith.constant 0x1000000000000000 : index
  %r = arith.cmpi eq, %n, %huge : index
  return %r : i1
}
func.func @tgt(%n: index, %trips: index) -> i1 {
  %r = arith.constant false
  return %r : i1
}
