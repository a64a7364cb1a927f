// expect: proved
// why: A loop of scf.for keeps step with one of scf.while and with one of branches.
func.func @src(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> i32 {
    %t = arith.addi %s, %s : i32
    %u = arith.xori %t, %x : i32
    scf.yield %u : i32
  }
  %second = scf.for %i = %c0 to %n step %c1 iter_args(%s = %first) -> i32 {
    %v = arith.index_cast %i : index to i32
    %t = arith.subi %s, %v : i32
    scf.yield %t : i32
  }
  return %second : i32
}
func.func @tgt(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %first:2 = scf.while (%i = %c0, %s = %x) : (index, i32) -> (index, i32) {
    %go = arith.cmpi slt, %i, %n : index
    scf.condition(%go) %i, %s : index, i32
  } do {
  ^bb0(%i: index, %s: i32):
    %t = arith.shli %s, %one : i32
    %u = arith.xori %x, %t : i32
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %u : index, i32
  }
  cf.br ^head(%c0, %first#1 : index, i32)
^head(%k: index, %sum: i32):
  %more = arith.cmpi slt, %k, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %v = arith.index_cast %k : index to i32
  %less = arith.subi %sum, %v : i32
  %next = arith.addi %k, %c1 : index
  cf.br ^head(%next, %less : index, i32)
^done:
  return %sum : i32
}
