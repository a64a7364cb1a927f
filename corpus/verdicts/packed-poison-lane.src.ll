; expect: proved
; why: A poison lane in the last byte does not spoil the lanes before it.
define <2 x i33> @f(ptr %v0, ptr %v1, i1 %v2, i8 %v3) {
  store <2 x i33> <i33 2, i33 poison>, ptr %v0
  %v6 = getelementptr nuw [4 x i33], ptr %v1, i8 -1, i8 %v3
  %v7 = select i1 %v2, ptr %v0, ptr %v6
  %v8 = load <2 x i33>, ptr %v7
  ret <2 x i33> %v8
}
