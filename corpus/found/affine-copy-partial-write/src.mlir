func.func @f(%m: memref<2xi32>, %from: index, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.if affine_set<(i)[from] : (i - from >= 0)>(%i)[%from] {
      affine.store %x, %m[%i] : memref<2xi32>
    }
  }
  return
}
