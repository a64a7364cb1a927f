define <2 x i8> @f(i1 %v0) {
bb0:
  br i1 %v0, label %bb1, label %bb0.edge1
bb0.edge1:
  br label %bb1
bb1:
  %v3 = phi <2 x i8> [ <i8 2, i8 poison>, %bb0 ], [ undef, %bb0.edge1 ]
  ret <2 x i8> %v3
}
