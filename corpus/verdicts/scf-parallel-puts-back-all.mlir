// expect: bounded
// why: Each trip also stores the elements of the others as it found them.
func.func @src(%m: memref<4xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %old = memref.load %m[%j] : memref<4xi8>
      %own = arith.cmpi eq, %i, %j : index
      %v = arith.select %own, %x, %old : i8
      memref.store %v, %m[%j] : memref<4xi8>
    }
  }
  return
}
func.func @tgt(%m: memref<4xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    scf.for %j = %c0 to %c4 step %c1 {
      %old = memref.load %m[%j] : memref<4xi8>
      %own = arith.cmpi eq, %i, %j : index
      %v = arith.select %own, %x, %old : i8
      memref.store %v, %m[%j] : memref<4xi8>
    }
  }
  return
}
