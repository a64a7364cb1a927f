// expect: bounded
// why: Each trip also puts back the elements of the others as it found them.
func.func @src(%x: i8, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = tensor.splat %x : tensor<4xi8>
  return %r : tensor<4xi8>
}
func.func @tgt(%x: i8, %o: tensor<4xi8>) -> tensor<4xi8> {
  %r = scf.forall (%i) in (4) shared_outs(%s = %o) -> tensor<4xi8> {
    %u = tensor.insert %x into %s[%i] : tensor<4xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %s[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}
