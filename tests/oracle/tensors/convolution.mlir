// N stands for a size: ? or a number. M is N, or N + 2.
func.func @convolution(%image: tensor<1xMxMx8xf32>, %filter: tensor<3x3x8x16xf32>, %out: tensor<1xNxNx16xf32>) -> tensor<1xNxNx16xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1xMxMx8xf32>, tensor<3x3x8x16xf32>)
      outs(%out : tensor<1xNxNx16xf32>) -> tensor<1xNxNx16xf32>
  return %r : tensor<1xNxNx16xf32>
}
