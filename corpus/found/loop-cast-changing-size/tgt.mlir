module {
  func.func @f(%arg0: tensor<4xi32>, %arg1: tensor<?xi32>, %arg2: index) -> index {
    %c4 = arith.constant 4 : index
    return %c4 : index
  }
}
