// N stands for a size: ? or a number.
#same = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>
func.func @chain(%a: tensor<NxNxf32>, %b: tensor<NxNxf32>, %bias: tensor<Nxf32>, %out: tensor<NxNxf32>) -> tensor<NxNxf32> {
  %zero = arith.constant 0.0 : f32
  %product = linalg.mul ins(%a, %b : tensor<NxNxf32>, tensor<NxNxf32>) outs(%out : tensor<NxNxf32>) -> tensor<NxNxf32>
  %r = linalg.generic {indexing_maps = [#same, #row, #same], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<NxNxf32>, tensor<Nxf32>) outs(%out : tensor<NxNxf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %sum = arith.addf %x, %y : f32
    %relu = arith.maximumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<NxNxf32>
  return %r : tensor<NxNxf32>
}
