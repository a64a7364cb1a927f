module {
  func.func @f(%arg0: tensor<1x2xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x2xi32>, tensor<2x2xi32>) outs(%arg2 : tensor<1x2xi32>) -> tensor<1x2xi32>
    return %0 : tensor<1x2xi32>
  }
}

