define <2 x i33> @f(ptr %v0, ptr %v1, i1 %v2, i8 %v3) {
  store <2 x i33> <i33 2, i33 poison>, ptr %v0, align 16
  %1 = sext i8 %v3 to i64
  %v6.split = getelementptr nuw i8, ptr %v1, i64 -32
  %v6 = getelementptr nuw i33, ptr %v6.split, i64 %1
  %v7 = select i1 %v2, ptr %v0, ptr %v6
  %v8 = load <2 x i33>, ptr %v7, align 16
  ret <2 x i33> %v8
}
