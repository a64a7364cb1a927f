module {
  func.func @f() -> i1 {
    %true = arith.constant true
    return %true : i1
  }
}
