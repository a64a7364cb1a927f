; Wrong pairs that a careless induction would prove. Most are wrong only for one value of %x.
declare void @use(i32)
declare void @esc(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!10 = !{!"root"}
!11 = !{!"int", !10, i64 0}
!12 = !{!"S", !11, i64 0, !11, i64 4}
!13 = !{!12, !11, i64 0}
!14 = !{!12, !11, i64 4}
!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.mustprogress"}

; expect wrong memory
define void @src_allocation_hoisted(ptr noundef %p, i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %a = call ptr @malloc(i64 4)
  %w = zext i32 %i to i64
  %q = getelementptr ptr, ptr %p, i64 %w
  store ptr %a, ptr %q
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_allocation_hoisted(ptr noundef %p, i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %a = call ptr @malloc(i64 4)
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %w = zext i32 %i to i64
  %q = getelementptr ptr, ptr %p, i64 %w
  store ptr %a, ptr %q
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}

; expect wrong ub
define void @src_allocation_hoisted_past_its_free(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  br i1 %c0, label %d, label %f
d:
  %a = call ptr @malloc(i64 4)
  call void @free(ptr %a)
  br label %f
f:
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_allocation_hoisted_past_its_free(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %a = call ptr @malloc(i64 4)
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  br i1 %c0, label %d, label %f
d:
  call void @free(ptr %a)
  br label %f
f:
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}

; expect wrong memory
define void @src_freeze_sunk(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %v = select i1 %c0, i32 poison, i32 %x
  %f = freeze i32 %v
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%l]
  call void @use(i32 %f)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_freeze_sunk(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %v = select i1 %c0, i32 poison, i32 %x
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%l]
  %f = freeze i32 %v
  call void @use(i32 %f)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}

; expect wrong value
define i32 @src_two_values_for_one_undef(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %u = phi i32 [undef,%e],[%i,%t]
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret i32 0
}
define i32 @tgt_two_values_for_one_undef(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %z = zext i1 %c0 to i32
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %a = phi i32 [0,%e],[%i,%t]
  %b = phi i32 [%z,%e],[%i,%t]
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  %r = sub i32 %a, %b
  ret i32 %r
}

; expect wrong memory
define void @src_copy_that_is_not_contiguous(ptr noundef %p, i32 noundef %x, i64 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %z = icmp ne i64 %n, 0
  %s = icmp ult i64 %n, 1000
  %g0 = and i1 %c0, %z
  %g = and i1 %g0, %s
  %p4 = getelementptr inbounds i8, ptr %p, i64 4
  br i1 %g, label %l, label %o
l:
  %i = phi i64 [0,%e],[%j,%l]
  %a = getelementptr inbounds i64, ptr %p, i64 %i
  %b = getelementptr inbounds i64, ptr %p4, i64 %i
  %v = load i32, ptr %a, !tbaa !13
  store i32 %v, ptr %b, !tbaa !14
  %j = add i64 %i, 1
  %c = icmp ne i64 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_copy_that_is_not_contiguous(ptr noundef %p, i32 noundef %x, i64 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  %z = icmp ne i64 %n, 0
  %s = icmp ult i64 %n, 1000
  %g0 = and i1 %c0, %z
  %g = and i1 %g0, %s
  %p4 = getelementptr inbounds i8, ptr %p, i64 4
  br i1 %g, label %l, label %o
l:
  call void @llvm.memcpy.p0.p0.i64(ptr %p4, ptr %p, i64 4, i1 false)
  br label %o
o:
  ret void
}

; expect wrong ub
define void @src_scope_declared_on_some_trips(ptr noundef %p, i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %w = zext i32 %i to i64
  %k = select i1 %c0, i64 1, i64 1000000
  %q = getelementptr i32, ptr %p, i64 %w
  %r = getelementptr i32, ptr %q, i64 %k
  %v = load i32, ptr %q
  store i32 %v, ptr %r
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, 50
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_scope_declared_on_some_trips(ptr noundef %p, i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  %w = zext i32 %i to i64
  %k = select i1 %c0, i64 1, i64 1000000
  %q = getelementptr i32, ptr %p, i64 %w
  %r = getelementptr i32, ptr %q, i64 %k
  %v = load i32, ptr %q, !alias.scope !2
  %nv = icmp eq i32 %i, 77
  br i1 %nv, label %d, label %f
d:
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %f
f:
  store i32 %v, ptr %r, !noalias !2
  br label %t
t:
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, 50
  br i1 %c, label %l, label %o
o:
  ret void
}

; expect bounded
define void @src_outer_loop_must_progress(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  br label %in
in:
  br i1 %c0, label %in, label %t
t:
  %j = add nuw i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o
o:
  ret void
}
define void @tgt_outer_loop_must_progress(i32 noundef %x, i32 noundef %n) {
e:
  %m = mul i32 %x, 1234567
  %c0 = icmp eq i32 %m, 987654321
  br label %l
l:
  %i = phi i32 [0,%e],[%j,%t]
  br label %in
in:
  br i1 %c0, label %in, label %t
t:
  %j = add nuw i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %o, !llvm.loop !20
o:
  ret void
}
