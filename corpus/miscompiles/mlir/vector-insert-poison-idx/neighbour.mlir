func.func @f() -> vector<8xi32> {
  %v = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi32>
  %s = arith.constant 9 : i32
  %i = arith.constant 2 : index
  %r = vector.insert %s, %v[%i] : i32 into vector<8xi32>
  return %r : vector<8xi32>
}
