define <3 x ptr> @f(<3 x ptr> %p, <3 x ptr> %q) {
  ret <3 x ptr> %q
}
