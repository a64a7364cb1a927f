define void @f(i1 %v0) {
  %v1 = call noundef i8 @callee() #2
  call void @use.i64(i8 noundef 2)
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(inaccessiblemem: readwrite)
define internal i8 @callee() #0 {
  call void @llvm.experimental.noalias.scope.decl(metadata !0) #3
  ret i8 undef
}

declare void @use.i64(i8)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #1

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #2 = { nofree nosync nounwind willreturn }
attributes #3 = { nofree willreturn }

!0 = !{!1}
!1 = distinct !{!1, !2, !"scope"}
!2 = distinct !{!2, !"domain"}
