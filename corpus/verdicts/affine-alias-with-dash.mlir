// expect: wrong
// why: The alias #m-2 is read as #m, so d0 + 2 is taken for d0 + 1.
#m = affine_map<(d0) -> (d0 + 1)>
#m-2 = affine_map<(d0) -> (d0 + 2)>
func.func @src(%x: index) -> index {
  %r = affine.apply #m(%x)
  return %r : index
}
func.func @tgt(%x: index) -> index {
  %r = affine.apply #m-2(%x)
  return %r : index
}
