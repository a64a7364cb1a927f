; expect: not wrong
; args: --timeout 2
; why: Dropping the store leaves data where it put poison, and no load may see more poison for that.
define <2 x i33> @src(ptr %p, ptr %q) {
  %v = load <2 x i33>, ptr %p, align 1
  store <2 x i33> %v, ptr %p, align 1
  %r = load <2 x i33>, ptr %q, align 1
  ret <2 x i33> %r
}
define <2 x i33> @tgt(ptr %p, ptr %q) {
  %r = load <2 x i33>, ptr %q, align 1
  ret <2 x i33> %r
}
