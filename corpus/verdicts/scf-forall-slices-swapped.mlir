// expect: not wrong
// why: The slices of one trip are inserted in any order.
func.func @src(%a: tensor<1xi8>, %b: tensor<1xi8>, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = scf.forall (%i) in (1) shared_outs(%s = %o) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %b into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}
func.func @tgt(%a: tensor<1xi8>, %b: tensor<1xi8>, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = scf.forall (%i) in (1) shared_outs(%s = %o) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %a into %s[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}
