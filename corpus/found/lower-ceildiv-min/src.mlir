func.func @f(%x: index) -> index {
  %r = affine.apply affine_map<(x) -> (x ceildiv 16)>(%x)
  return %r : index
}
