// expect: wrong
// why: The target's loc points at the source's affine.apply (line 4, column 8 of this file), so the source's map is read in place of its own.
func.func @src(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 + 1)>(%x)
  return %r : index
}
func.func @tgt(%x: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 + 2)>(%x) loc("-":4:8)
  return %r : index
}
