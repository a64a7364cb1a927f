func.func @f(%first: tensor<4xi32>, %later: tensor<?xi32>, %n: index) -> index {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %any = tensor.cast %first : tensor<4xi32> to tensor<?xi32>
  %r = scf.for %i = %z to %n step %one iter_args(%t = %any) -> tensor<?xi32> {
    scf.yield %later : tensor<?xi32>
  }
  %size = tensor.dim %r, %z : tensor<?xi32>
  return %size : index
}
