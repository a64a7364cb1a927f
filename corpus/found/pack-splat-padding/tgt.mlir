module {
  func.func @f(%arg0: i32, %arg1: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %cst = arith.constant dense<5> : tensor<1x2xi32>
    return %cst : tensor<1x2xi32>
  }
}
