func.func @f(%x: i8) -> i1 {
  %zero = arith.constant 0 : i8
  %three = arith.constant 3 : i8
  %low = arith.constant -100 : i8
  %a = arith.minsi %x, %low : i8
  %least = arith.constant -120 : i8
  %b = arith.maxsi %a, %least : i8
  %q = arith.ceildivsi %b, %three : i8
  %neg = arith.cmpi slt, %q, %zero : i8
  return %neg : i1
}
