; expect: wrong
; why: LangRef, Global Variables and load: the definition elsewhere need only be aligned to 1, so the target's load overestimates the alignment.
@g = external global <4 x i32>, align 1
define <4 x i32> @f() {
  %r = load <4 x i32>, ptr @g, align 1
  ret <4 x i32> %r
}
