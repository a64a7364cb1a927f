// expect: wrong
// why: The documentation of affine.linearize_index makes signed overflow undefined, and the source wraps.
func.func @src(%i: index) -> index {
  %j = arith.constant 1 : index
  %four = arith.constant 4 : index
  %p = arith.muli %i, %four : index
  %r = arith.addi %p, %j : index
  return %r : index
}
func.func @tgt(%i: index) -> index {
  %j = arith.constant 1 : index
  %r = affine.linearize_index [%i, %j] by (4) : index
  return %r : index
}
