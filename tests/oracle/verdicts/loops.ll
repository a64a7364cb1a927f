; Loops for every number of trips, faults that come late, and whether a loop ends.

declare void @note(i32)

; expect proved
define i32 @src_rotated(i32 noundef %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %done
body:
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}
define i32 @tgt_rotated(i32 noundef %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  %go = icmp slt i32 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}

; expect proved
define i32 @src_rotated_back(i32 noundef %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  %go = icmp slt i32 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}
define i32 @tgt_rotated_back(i32 noundef %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %done
body:
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}

; expect wrong memory
define i32 @src_rotated_with_no_guard(i32 noundef %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %done
body:
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  br label %head
done:
  ret i32 %s
}
define i32 @tgt_rotated_with_no_guard(i32 noundef %n) {
entry:
  %any = icmp sge i32 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  %go = icmp slt i32 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}

; expect proved
define i32 @src_widened_counter(i32 noundef %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nsw i32 %i, 1
  %go = icmp slt i32 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}
define i32 @tgt_widened_counter(i32 noundef %n) {
entry:
  %any = icmp sgt i32 %n, 0
  %count = zext i32 %n to i64
  br i1 %any, label %body, label %done
body:
  %w = phi i64 [ 0, %entry ], [ %j, %body ]
  %s = phi i32 [ 0, %entry ], [ %t, %body ]
  %i = trunc i64 %w to i32
  %t = xor i32 %s, %i
  call void @note(i32 %t)
  %j = add nuw nsw i64 %w, 1
  %go = icmp ne i64 %j, %count
  br i1 %go, label %body, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %t, %body ]
  ret i32 %r
}

; expect proved
define i32 @src_deleted_loop_that_ends(i32 noundef %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 1
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}
define i32 @tgt_deleted_loop_that_ends(i32 noundef %n) {
  ret i32 %n
}

; expect proved
define i32 @src_deleted_loop_that_must_progress(i32 noundef %n) mustprogress {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 2
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}
define i32 @tgt_deleted_loop_that_must_progress(i32 noundef %n) mustprogress {
  ret i32 %n
}

; expect wrong memory
define i8 @src_deleted_loop_that_may_hang(i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %j = add i8 %i, 2
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i8 %j
}
define i8 @tgt_deleted_loop_that_may_hang(i8 noundef %n) {
  ret i8 %n
}

; expect wrong ub
define i8 @src_gained_promise_to_progress(i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %j = add i8 %i, 2
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i8 %j
}
define i8 @tgt_gained_promise_to_progress(i8 noundef %n) mustprogress {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %j = add i8 %i, 2
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i8 %j
}

; expect wrong memory
define i8 @src_target_hangs(i8 noundef %n) {
  ret i8 %n
}
define i8 @tgt_target_hangs(i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %j = add i8 %i, 2
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i8 %j
}

; expect proved
define void @src_endless_calls() {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  call void @note(i32 %i)
  %j = add i32 %i, 1
  br label %body
}
define void @tgt_endless_calls() {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  call void @note(i32 %i)
  %j = sub i32 %i, -1
  br label %body
}

; expect wrong memory
define i32 @src_deleted_calls(i32 noundef %n) mustprogress {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 1
  call void @note(i32 %i)
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}
define i32 @tgt_deleted_calls(i32 noundef %n) mustprogress {
  ret i32 %n
}

; expect proved
define i32 @src_fully_unrolled(i32 noundef %x) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  call void @note(i32 %i)
  %j = add i32 %i, 1
  %go = icmp ult i32 %j, 3
  br i1 %go, label %body, label %done
done:
  ret i32 %x
}
define i32 @tgt_fully_unrolled(i32 noundef %x) {
  call void @note(i32 0)
  call void @note(i32 1)
  call void @note(i32 2)
  ret i32 %x
}

; expect proved
define void @src_kept_in_a_register(ptr noundef %p, ptr noundef %q, i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %v = load i8, ptr %p
  %w = add i8 %v, %i
  store i8 %w, ptr %p
  %j = add i8 %i, 1
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret void
}
define void @tgt_kept_in_a_register(ptr noundef %p, ptr noundef %q, i8 noundef %n) {
entry:
  %first = load i8, ptr %p
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %v = phi i8 [ %first, %entry ], [ %w, %body ]
  %w = add i8 %v, %i
  store i8 %w, ptr %p
  %j = add i8 %i, 1
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret void
}

; expect wrong memory
define void @src_kept_in_a_register_past_a_store(ptr noundef %p, ptr noundef %q, i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %v = load i8, ptr %p
  %w = add i8 %v, %i
  store i8 %w, ptr %p
  store i8 7, ptr %q
  call void @note(i32 0)
  %j = add i8 %i, 1
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret void
}
define void @tgt_kept_in_a_register_past_a_store(ptr noundef %p, ptr noundef %q, i8 noundef %n) {
entry:
  %first = load i8, ptr %p
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %v = phi i8 [ %first, %entry ], [ %w, %body ]
  %w = add i8 %v, %i
  store i8 %w, ptr %p
  store i8 7, ptr %q
  call void @note(i32 0)
  %j = add i8 %i, 1
  %go = icmp ne i8 %j, %n
  br i1 %go, label %body, label %done
done:
  ret void
}

; expect proved
define i16 @src_vectorised_sum(i16 noundef %n) {
entry:
  %any = icmp ne i16 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ 0, %entry ], [ %j, %body ]
  %s = phi i16 [ 0, %entry ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ 0, %entry ], [ %t, %body ]
  ret i16 %r
}
define i16 @tgt_vectorised_sum(i16 noundef %n) {
entry:
  %most = and i16 %n, -4
  %few = icmp eq i16 %most, 0
  br i1 %few, label %rest, label %wide
wide:
  %k = phi i16 [ 0, %entry ], [ %l, %wide ]
  %is = phi <4 x i16> [ <i16 0, i16 1, i16 2, i16 3>, %entry ], [ %js, %wide ]
  %ss = phi <4 x i16> [ zeroinitializer, %entry ], [ %ts, %wide ]
  %ts = add <4 x i16> %ss, %is
  %js = add <4 x i16> %is, splat (i16 4)
  %l = add i16 %k, 4
  %again = icmp ne i16 %l, %most
  br i1 %again, label %wide, label %middle
middle:
  %total = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %ts)
  br label %rest
rest:
  %start = phi i16 [ 0, %entry ], [ %total, %middle ]
  %any = icmp ne i16 %n, %most
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ %most, %rest ], [ %j, %body ]
  %s = phi i16 [ %start, %rest ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ %start, %rest ], [ %t, %body ]
  ret i16 %r
}

; expect wrong value
define i16 @src_vector_counter_wraps(i16 noundef %n) {
entry:
  %any = icmp ne i16 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ 0, %entry ], [ %j, %body ]
  %s = phi i16 [ 0, %entry ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ 0, %entry ], [ %t, %body ]
  ret i16 %r
}
define i16 @tgt_vector_counter_wraps(i16 noundef %n) {
entry:
  %most = and i16 %n, -4
  %few = icmp eq i16 %most, 0
  br i1 %few, label %rest, label %wide
wide:
  %k = phi i16 [ 0, %entry ], [ %l, %wide ]
  %is = phi <4 x i16> [ <i16 0, i16 1, i16 2, i16 3>, %entry ], [ %js, %wide ]
  %ss = phi <4 x i16> [ zeroinitializer, %entry ], [ %ts, %wide ]
  %ts = add <4 x i16> %ss, %is
  %far = add <4 x i16> %is, splat (i16 4)
  %js = and <4 x i16> %far, splat (i16 255)
  %l = add i16 %k, 4
  %again = icmp ne i16 %l, %most
  br i1 %again, label %wide, label %middle
middle:
  %total = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %ts)
  br label %rest
rest:
  %start = phi i16 [ 0, %entry ], [ %total, %middle ]
  %any = icmp ne i16 %n, %most
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ %most, %rest ], [ %j, %body ]
  %s = phi i16 [ %start, %rest ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ %start, %rest ], [ %t, %body ]
  ret i16 %r
}

; expect wrong value
define i16 @src_remainder_left_out(i16 noundef %n) {
entry:
  %any = icmp ne i16 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ 0, %entry ], [ %j, %body ]
  %s = phi i16 [ 0, %entry ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ 0, %entry ], [ %t, %body ]
  ret i16 %r
}
define i16 @tgt_remainder_left_out(i16 noundef %n) {
entry:
  %most = and i16 %n, -4
  %few = icmp eq i16 %most, 0
  br i1 %few, label %rest, label %wide
wide:
  %k = phi i16 [ 0, %entry ], [ %l, %wide ]
  %is = phi <4 x i16> [ <i16 0, i16 1, i16 2, i16 3>, %entry ], [ %js, %wide ]
  %ss = phi <4 x i16> [ zeroinitializer, %entry ], [ %ts, %wide ]
  %ts = add <4 x i16> %ss, %is
  %js = add <4 x i16> %is, splat (i16 4)
  %l = add i16 %k, 4
  %again = icmp ne i16 %l, %most
  br i1 %again, label %wide, label %middle
middle:
  %total = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %ts)
  br label %rest
rest:
  %start = phi i16 [ 0, %entry ], [ %total, %middle ]
  %any = icmp ult i16 %most, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ %most, %rest ], [ %j, %body ]
  %s = phi i16 [ %start, %rest ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ %start, %rest ], [ %t, %body ]
  ret i16 %r
}

; expect wrong value
define i16 @src_wide_loop_stops_short(i16 noundef %n) {
entry:
  %any = icmp ne i16 %n, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ 0, %entry ], [ %j, %body ]
  %s = phi i16 [ 0, %entry ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ 0, %entry ], [ %t, %body ]
  ret i16 %r
}
define i16 @tgt_wide_loop_stops_short(i16 noundef %n) {
entry:
  %most = and i16 %n, -4
  %few = icmp eq i16 %most, 0
  br i1 %few, label %rest, label %wide
wide:
  %k = phi i16 [ 0, %entry ], [ %l, %wide ]
  %is = phi <4 x i16> [ <i16 0, i16 1, i16 2, i16 3>, %entry ], [ %js, %wide ]
  %ss = phi <4 x i16> [ zeroinitializer, %entry ], [ %ts, %wide ]
  %ts = add <4 x i16> %ss, %is
  %js = add <4 x i16> %is, splat (i16 4)
  %l = add i16 %k, 4
  %short = icmp ne i16 %l, 512
  %more = icmp ne i16 %l, %most
  %again = and i1 %short, %more
  br i1 %again, label %wide, label %middle
middle:
  %total = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %ts)
  br label %rest
rest:
  %start = phi i16 [ 0, %entry ], [ %total, %middle ]
  %any = icmp ne i16 %n, %most
  br i1 %any, label %body, label %done
body:
  %i = phi i16 [ %most, %rest ], [ %j, %body ]
  %s = phi i16 [ %start, %rest ], [ %t, %body ]
  %t = add i16 %s, %i
  %j = add i16 %i, 1
  %go = icmp ne i16 %j, %n
  br i1 %go, label %body, label %done
done:
  %r = phi i16 [ %start, %rest ], [ %t, %body ]
  ret i16 %r
}

; expect proved
define i32 @src_gained_willreturn_by_progress(i32 noundef %n) mustprogress {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 2
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}
define i32 @tgt_gained_willreturn_by_progress(i32 noundef %n) mustprogress willreturn {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 2
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}

; expect proved
define i32 @src_gained_promise_by_counting(i32 noundef %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 1
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}
define i32 @tgt_gained_promise_by_counting(i32 noundef %n) mustprogress {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = add i32 %i, 1
  %go = icmp ne i32 %j, %n
  br i1 %go, label %body, label %done
done:
  ret i32 %j
}

; expect bounded
define void @src_gained_willreturn_while_spinning(ptr noundef %p) mustprogress {
entry:
  br label %body
body:
  %v = load atomic i8, ptr %p monotonic, align 1
  %go = icmp eq i8 %v, 0
  br i1 %go, label %body, label %done
done:
  ret void
}
define void @tgt_gained_willreturn_while_spinning(ptr noundef %p) mustprogress willreturn {
entry:
  br label %body
body:
  %v = load atomic i8, ptr %p monotonic, align 1
  %go = icmp eq i8 %v, 0
  br i1 %go, label %body, label %done
done:
  ret void
}

; expect proved
define i32 @src_two_entries(i32 noundef %n) {
entry:
  %odd = trunc i32 %n to i1
  br i1 %odd, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %l, %b ]
  call void @note(i32 %i)
  br label %b
b:
  %k = phi i32 [ 0, %entry ], [ %i, %a ]
  %l = add i32 %k, 1
  %go = icmp ult i32 %l, %n
  br i1 %go, label %a, label %done
done:
  ret i32 %k
}
define i32 @tgt_two_entries(i32 noundef %n) {
entry:
  %odd = trunc i32 %n to i1
  br i1 %odd, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %l, %b ]
  call void @note(i32 %i)
  br label %b
b:
  %k = phi i32 [ 0, %entry ], [ %i, %a ]
  %l = sub i32 %k, -1
  %go = icmp ult i32 %l, %n
  br i1 %go, label %a, label %done
done:
  ret i32 %k
}

; expect proved
define void @src_memset_of_known_length(ptr noundef %p) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 0, ptr %a
  %j = add i64 %i, 1
  %go = icmp ne i64 %j, 4
  br i1 %go, label %body, label %done
done:
  ret void
}
define void @tgt_memset_of_known_length(ptr noundef %p) {
entry:
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %j, %body ]
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %j = add i64 %i, 1
  %go = icmp ne i64 %j, 4
  br i1 %go, label %body, label %done
done:
  ret void
}

; expect bounded 8 trips
define i8 @src_sum_with_no_invariant(i8 noundef %n) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %j, %body ]
  %s = phi i8 [ 0, %entry ], [ %t, %body ]
  %j = add i8 %i, 1
  %odd = add i8 %i, %j
  %t = add i8 %s, %odd
  %go = icmp ult i8 %i, %n
  br i1 %go, label %body, label %done
done:
  ret i8 %s
}
define i8 @tgt_sum_with_no_invariant(i8 noundef %n) {
  %r = mul i8 %n, %n
  ret i8 %r
}

; expect unknown within the bound
define i16 @src_long_count_with_no_invariant() {
entry:
  br label %body
body:
  %i = phi i16 [ 0, %entry ], [ %j, %body ]
  %s = phi i16 [ 0, %entry ], [ %t, %body ]
  %j = add i16 %i, 1
  %odd = add i16 %i, %j
  %t = add i16 %s, %odd
  %go = icmp ult i16 %i, 1100
  br i1 %go, label %body, label %done
done:
  ret i16 %s
}
define i16 @tgt_long_count_with_no_invariant() {
  ret i16 30352
}
