func.func @f(%v0: i128, %v1: i128) -> i128 {
  %v2 = arith.floordivsi %v1, %v0 : i128
  func.return %v2 : i128
}
