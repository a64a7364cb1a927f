func.func @f(%v0: index) -> index {
  %v1 = arith.index_castui %v0 : index to i8
  %v2 = arith.index_castui %v1 : i8 to index
  func.return %v2 : index
}
