define <3 x ptr> @f(<3 x ptr> %p, <3 x ptr> %q) {
  %same = icmp eq <3 x ptr> %p, %q
  %out = select <3 x i1> %same, <3 x ptr> %p, <3 x ptr> %q
  ret <3 x ptr> %out
}
