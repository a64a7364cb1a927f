// N stands for a size: ? or a number.
func.func @matmul(%a: tensor<NxNxf32>, %b: tensor<NxNxf32>, %out: tensor<NxNxf32>) -> tensor<NxNxf32> {
  %zero = arith.constant 0.0 : f32
  %cleared = linalg.fill ins(%zero : f32) outs(%out : tensor<NxNxf32>) -> tensor<NxNxf32>
  %r = linalg.matmul ins(%a, %b : tensor<NxNxf32>, tensor<NxNxf32>) outs(%cleared : tensor<NxNxf32>) -> tensor<NxNxf32>
  return %r : tensor<NxNxf32>
}
