; expect: wrong
; why: LangRef, load: overestimating the alignment is undefined, and the target's global is only aligned to 1.
@g = global <4 x i32> zeroinitializer, align 16
define <4 x i32> @f() {
  %r = load <4 x i32>, ptr @g, align 16
  ret <4 x i32> %r
}
