define <2 x i8> @f(<2 x i8> %p, <2 x i8> %q) {
  %inv = xor <2 x i8> %p, <i8 poison, i8 -1>
  %sum = add <2 x i8> %inv, %q
  %over = icmp ugt <2 x i8> %q, %p
  %out = select <2 x i1> %over, <2 x i8> <i8 -1, i8 -1>, <2 x i8> %sum
  ret <2 x i8> %out
}
