// expect: proved
// why: Attributes that only mark an operation for a test or a pass are listed as having no bearing.
module attributes {transform.with_named_sequence} {
  func.func @src(%x: i8) -> i8 {
    %r = "arith.addi"(%x, %x) <{overflowFlags = #arith.overflow<none> // a comment, with a key = 1
    }> {test.mark, __root__} : (i8, i8) -> i8
    return %r : i8
  }
  func.func @tgt(%x: i8) -> i8 {
    %one = arith.constant 1 : i8
    %r = arith.shli %x, %one : i8
    return %r : i8
  }
}
