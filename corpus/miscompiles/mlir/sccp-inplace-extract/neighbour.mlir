func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %z = arith.constant 0 : i32
  %table = arith.constant dense<[1, 10, 100, 1000]> : vector<4xi32>
  %last = arith.andi %n, %c3 : index
  cf.br ^loop(%c0, %z : index, i32)
^loop(%i: index, %acc: i32):
  %e = vector.extract %table[%c1] : i32 from vector<4xi32>
  %sum = arith.addi %acc, %e : i32
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %i, %last : index
  cf.cond_br %more, ^loop(%next, %sum : index, i32), ^done
^done:
  return %sum : i32
}
