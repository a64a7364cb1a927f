// expect: not wrong
// why: A vector<2x3xi32> in memory is laid out flat, but the stock lowering to LLVM (the target) makes it an array of padded rows.
func.func @f(%m: memref<vector<2x3xi32>>) -> i32 {
  %v = memref.load %m[] : memref<vector<2x3xi32>>
  %r = vector.extract %v[1, 0] : i32 from vector<2x3xi32>
  return %r : i32
}
