module {
  func.func @f(%arg0: i8, %arg1: i32, %arg2: i32) -> i32 {
    return %arg1 : i32
  }
}
