// Each pair here is `bounded`. The verdicts are model-labelled.

func.func @src_copy_may_overlap(%a: memref<1000xi32>, %b: memref<1000xi32>) {
  linalg.copy ins(%a : memref<1000xi32>) outs(%b : memref<1000xi32>)
  return
}
func.func @tgt_copy_may_overlap(%a: memref<1000xi32>, %b: memref<1000xi32>) {
  affine.for %i = 0 to 1000 {
    %x = affine.load %a[999 - %i] : memref<1000xi32>
    affine.store %x, %b[999 - %i] : memref<1000xi32>
  }
  return
}

func.func @src_placeholder_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    "test.use"(%i) : (index) -> ()
  }
  return
}
func.func @tgt_placeholder_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.muli %i, %c1 : index
    "test.use"(%j) : (index) -> ()
  }
  return
}
