func.func @f(%pad: i32, %into: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %one = arith.constant dense<5> : tensor<1xi32>
  %r = linalg.pack %one padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %into : tensor<1xi32> -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
