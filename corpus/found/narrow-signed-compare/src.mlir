func.func @f() -> i1 {
  %v0 = arith.constant 2 : i8
  %v2 = arith.constant 2147483648 : i64
  %v1 = arith.extsi %v0 : i8 to i64
  %v3 = arith.cmpi sge, %v1, %v2 : i64
  func.return %v3 : i1
}
