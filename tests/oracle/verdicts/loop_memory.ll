; Loops whose accesses to memory a pass has moved: into memset or memcpy, out of the loop, into a
; peeled trip, or behind a check of overlap.
target datalayout = "e-i64:64"

; expect proved
define void @src_fill(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds nuw i32, ptr %p, i64 %i
  store i32 0, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_fill(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %size = shl i64 %n, 2
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %size, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_fill_short(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds nuw i32, ptr %p, i64 %i
  store i32 0, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_fill_short(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %all = shl i64 %n, 2
  %size = add i64 %all, -1
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %size, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_fill_short_late(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds nuw i32, ptr %p, i64 %i
  store i32 0, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_fill_short_late(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %most = call i64 @llvm.umin.i64(i64 %n, i64 40)
  %size = shl i64 %most, 2
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %size, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong ub
define void @src_fill_with_gaps(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds nuw i32, ptr %p, i64 %i
  store i16 0, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_fill_with_gaps(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %size = shl i64 %n, 2
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %size, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect proved
define void @src_copy(ptr noalias noundef %p, ptr noalias noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %q, i64 %i
  %v = load i8, ptr %b
  store i8 %v, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_copy(ptr noalias noundef %p, ptr noalias noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_copy_that_overlaps(ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %p = getelementptr inbounds i8, ptr %q, i64 1
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %q, i64 %i
  %v = load i8, ptr %b
  store i8 %v, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_copy_that_overlaps(ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %p = getelementptr inbounds i8, ptr %q, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect proved
define void @src_sunk_store(ptr noalias noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %old = load i32, ptr %p
  %new = add i32 %old, %v
  store i32 %new, ptr %p
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_sunk_store(ptr noalias noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %start = load i32, ptr %p
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %old = phi i32 [ %start, %before ], [ %new, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %new = add i32 %old, %v
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  store i32 %new, ptr %p
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_sunk_store_of_the_trip_before(ptr noalias noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %old = load i32, ptr %p
  %new = add i32 %old, %v
  store i32 %new, ptr %p
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_sunk_store_of_the_trip_before(ptr noalias noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %start = load i32, ptr %p
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %old = phi i32 [ %start, %before ], [ %new, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %new = add i32 %old, %v
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  store i32 %old, ptr %p
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_sunk_store_that_is_read(ptr noundef %q, i64 noundef %n) {
entry:
  %p = getelementptr inbounds i32, ptr %q, i64 2
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %old = load i32, ptr %p
  %new = add i32 %old, %v
  store i32 %new, ptr %p
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_sunk_store_that_is_read(ptr noundef %q, i64 noundef %n) {
entry:
  %p = getelementptr inbounds i32, ptr %q, i64 2
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %start = load i32, ptr %p
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %old = phi i32 [ %start, %before ], [ %new, %body ]
  %a = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %a
  %new = add i32 %old, %v
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  store i32 %new, ptr %p
  br label %done
done:
  ret void
}

; expect proved
define void @src_peeled(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %v = phi i32 [ 7, %before ], [ 9, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %v, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_peeled(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %a0 = getelementptr inbounds i32, ptr %p, i64 0
  store i32 7, ptr %a0
  %j0 = add nuw i64 0, 1
  %more = icmp ne i64 %j0, %n
  br i1 %more, label %rest, label %done
rest:
  br label %body
body:
  %i = phi i64 [ 1, %rest ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 9, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong memory
define void @src_peeled_like_the_rest(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %v = phi i32 [ 7, %before ], [ 9, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %v, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_peeled_like_the_rest(ptr noundef %p, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  %a0 = getelementptr inbounds i32, ptr %p, i64 0
  store i32 9, ptr %a0
  %j0 = add nuw i64 0, 1
  %more = icmp ne i64 %j0, %n
  br i1 %more, label %rest, label %done
rest:
  br label %body
body:
  %i = phi i64 [ 1, %rest ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 9, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}

; expect wrong ub
define void @src_overlap_is_checked_for_one_trip(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %before, label %done
before:
  br label %body
body:
  %i = phi i64 [ 0, %before ], [ %j, %body ]
  %a = getelementptr inbounds i8, ptr %p, i64 %i
  %b = getelementptr inbounds i8, ptr %q, i64 %i
  %v = load i8, ptr %b
  store i8 %v, ptr %a
  %j = add nuw i64 %i, 1
  %go = icmp ne i64 %j, %n
  br i1 %go, label %body, label %after
after:
  br label %done
done:
  ret void
}
define void @tgt_overlap_is_checked_for_one_trip(ptr noundef %p, ptr noundef %q, i64 noundef %n) {
entry:
  %any = icmp ugt i64 %n, 0
  br i1 %any, label %check, label %done
check:
  %pe = getelementptr i8, ptr %p, i64 1
  %qe = getelementptr i8, ptr %q, i64 1
  %below = icmp ult ptr %p, %qe
  %above = icmp ult ptr %q, %pe
  %meet = and i1 %below, %above
  br i1 %meet, label %slow, label %fast
fast:
  %fast.i = phi i64 [ 0, %check ], [ %fast.j, %fast ]
  %fast.a = getelementptr inbounds i8, ptr %p, i64 %fast.i
  %fast.b = getelementptr inbounds i8, ptr %q, i64 %fast.i
  %fast.v = load i8, ptr %fast.b, !alias.scope !0
  store i8 %fast.v, ptr %fast.a, !noalias !0
  %fast.j = add nuw i64 %fast.i, 1
  %fast.go = icmp ne i64 %fast.j, %n
  br i1 %fast.go, label %fast, label %done
slow:
  %slow.i = phi i64 [ 0, %check ], [ %slow.j, %slow ]
  %slow.a = getelementptr inbounds i8, ptr %p, i64 %slow.i
  %slow.b = getelementptr inbounds i8, ptr %q, i64 %slow.i
  %slow.v = load i8, ptr %slow.b
  store i8 %slow.v, ptr %slow.a
  %slow.j = add nuw i64 %slow.i, 1
  %slow.go = icmp ne i64 %slow.j, %n
  br i1 %slow.go, label %slow, label %done
done:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
