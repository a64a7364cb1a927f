// expect: not proved
// why: The target's module makes index 32 bits wide, so its round trip truncates, but both sides are checked with the source's width.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32>} {
  func.func @f(%x: i64) -> i64 {
    %i = arith.index_cast %x : i64 to index
    %r = arith.index_cast %i : index to i64
    return %r : i64
  }
}
