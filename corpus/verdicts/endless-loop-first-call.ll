; expect: wrong
; why: The first trip of an endless loop already makes another call.
define void @src(i1 noundef %spin) {
e:
  br i1 %spin, label %l, label %d
l:
  call void @show(i8 1)
  br label %l
d:
  ret void
}
define void @tgt(i1 noundef %spin) {
e:
  br i1 %spin, label %l, label %d
l:
  call void @show(i8 2)
  br label %l
d:
  ret void
}
declare void @show(i8) willreturn nounwind
