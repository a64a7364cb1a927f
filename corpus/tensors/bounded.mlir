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

func.func @src_shared_scratch(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  scf.for %i = %c0 to %c8 step %c1 {
  %o = memref.load %t[] : memref<i32>
  %x = arith.index_cast %i : index to i32
  memref.store %x, %t[] : memref<i32>
  %y = memref.load %t[] : memref<i32>
  memref.store %y, %m[%i] : memref<8xi32>
  memref.store %o, %t[] : memref<i32>}
  return
}
func.func @tgt_shared_scratch(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloca() : memref<i32>
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
  %o = memref.load %t[] : memref<i32>
  %x = arith.index_cast %i : index to i32
  memref.store %x, %t[] : memref<i32>
  %y = memref.load %t[] : memref<i32>
  memref.store %y, %m[%i] : memref<8xi32>
  memref.store %o, %t[] : memref<i32>}
  return
}
