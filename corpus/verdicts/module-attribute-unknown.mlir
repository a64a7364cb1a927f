// expect: unsupported
// why: A dialect may give an attribute of the module a meaning for every function in it.
module attributes {mine.flush_subnormals} {
  func.func @src(%x: f32) -> f32 { return %x : f32 }
  func.func @tgt(%x: f32) -> f32 { return %x : f32 }
}
