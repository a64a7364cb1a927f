define void @f(i1 %v0) {
  %v1 = call i8 @callee(i1 %v0)
  call void @use.i64(i8 %v1)
  ret void
}

define internal i8 @callee(i1 %v0) {
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  ret i8 2
}

declare void @use.i64(i8)

declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"scope"}
!2 = !{!1}
