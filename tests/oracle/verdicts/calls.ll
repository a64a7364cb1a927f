; Calls to unknown functions, to functions with a body, and to the C library.
target datalayout = "e-i64:64"
declare void @event()
declare void @other()
declare void @take(i8)
declare void @touch(ptr)
declare void @touch_argument(ptr) memory(argmem: readwrite) nounwind willreturn
declare void @borrow(ptr captures(none) readonly)
declare i8 @map(i8)
declare i8 @pure(i8) memory(none) nounwind willreturn
declare i8 @peek(ptr) memory(argmem: read) nounwind willreturn
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare ptr @memchr(ptr, i32, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare i32 @puts(ptr)
@g = global i8 0
@word = constant [3 x i8] c"ab\00"
define i8 @double(i8 %x) {
  %y = shl i8 %x, 1
  ret i8 %y
}

; expect wrong memory
define void @src_drop_call() {
  call void @event()
  ret void
}
define void @tgt_drop_call() {
  ret void
}

; expect wrong memory
define void @src_swap_calls() {
  call void @event()
  call void @other()
  ret void
}
define void @tgt_swap_calls() {
  call void @other()
  call void @event()
  ret void
}

; expect wrong memory
define i8 @src_merge_calls(i8 %x) {
  %a = call i8 @map(i8 %x)
  %b = call i8 @map(i8 %x)
  ret i8 %a
}
define i8 @tgt_merge_calls(i8 %x) {
  %a = call i8 @map(i8 %x)
  ret i8 %a
}

; expect proved
define void @src_sink_calls(i1 %c) {
  br i1 %c, label %t, label %e
t:
  call void @take(i8 1)
  ret void
e:
  call void @take(i8 2)
  ret void
}
define void @tgt_sink_calls(i1 %c) {
  %v = select i1 %c, i8 1, i8 2
  call void @take(i8 %v)
  ret void
}

; expect proved
define void @src_refine_argument() {
  call void @take(i8 poison)
  ret void
}
define void @tgt_refine_argument() {
  call void @take(i8 3)
  ret void
}

; expect wrong memory
define void @src_undef_for_frozen() {
  %v = freeze i8 undef
  call void @take(i8 %v)
  ret void
}
define void @tgt_undef_for_frozen() {
  call void @take(i8 undef)
  ret void
}

; expect wrong ub
define i8 @src_hoist_division(i8 %x) {
  call void @event()
  %v = udiv i8 1, %x
  ret i8 %v
}
define i8 @tgt_hoist_division(i8 %x) {
  %v = udiv i8 1, %x
  call void @event()
  ret i8 %v
}

; expect wrong memory
define void @src_sink_store() {
  store i8 1, ptr @g
  call void @event()
  ret void
}
define void @tgt_sink_store() {
  call void @event()
  store i8 1, ptr @g
  ret void
}

; expect wrong value
define i8 @src_clobbered() {
  store i8 1, ptr @g
  call void @event()
  %v = load i8, ptr @g
  ret i8 %v
}
define i8 @tgt_clobbered() {
  store i8 1, ptr @g
  call void @event()
  ret i8 1
}

; expect proved
define i8 @src_private_local() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @borrow(ptr %a)
  call void @event()
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_private_local() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @borrow(ptr %a)
  call void @event()
  ret i8 1
}

; expect wrong value
define i8 @src_escaped_local() {
  %a = alloca i8
  call void @touch(ptr %a)
  store i8 1, ptr %a
  call void @event()
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_escaped_local() {
  %a = alloca i8
  call void @touch(ptr %a)
  store i8 1, ptr %a
  call void @event()
  ret i8 1
}

; expect wrong memory
define void @src_callee_reads_local() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @touch(ptr %a)
  ret void
}
define void @tgt_callee_reads_local() {
  %a = alloca i8
  store i8 2, ptr %a
  call void @touch(ptr %a)
  ret void
}

; expect wrong ub
define i8 @src_may_be_freed(ptr %p) {
  %v = load i8, ptr %p
  call void @event()
  ret i8 %v
}
define i8 @tgt_may_be_freed(ptr %p) {
  %v = load i8, ptr %p
  call void @event()
  %w = load i8, ptr %p
  ret i8 %v
}

; expect unknown moved or dropped
define void @src_dead_call() {
  %a = alloca i8
  call void @touch_argument(ptr %a)
  ret void
}
define void @tgt_dead_call() {
  ret void
}

; expect wrong memory
define void @src_live_call(ptr %p) {
  call void @touch_argument(ptr %p)
  ret void
}
define void @tgt_live_call(ptr %p) {
  ret void
}

; expect proved
define i8 @src_merge_pure(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %d = sub i8 %a, %b
  ret i8 %d
}
define i8 @tgt_merge_pure(i8 noundef %x) {
  ret i8 0
}

; expect wrong ub
define void @src_speculate_pure(i8 %x) {
  ret void
}
define void @tgt_speculate_pure(i8 %x) {
  %a = call i8 @pure(i8 %x)
  ret void
}

; expect wrong value
define i8 @src_reader_sees_store(ptr %p) {
  %a = call i8 @peek(ptr %p)
  store i8 1, ptr %p
  ret i8 %a
}
define i8 @tgt_reader_sees_store(ptr %p) {
  %a = call i8 @peek(ptr %p)
  store i8 1, ptr %p
  %b = call i8 @peek(ptr %p)
  ret i8 %b
}

; expect proved
define i8 @src_reader_past_other_writer() {
  %a = alloca i8
  %v = call i8 @peek(ptr @g)
  call void @touch_argument(ptr %a)
  ret i8 %v
}
define i8 @tgt_reader_past_other_writer() {
  %a = alloca i8
  call void @touch_argument(ptr %a)
  %v = call i8 @peek(ptr @g)
  ret i8 %v
}

; expect wrong ub
define void @src_add_nounwind() {
  call void @event()
  ret void
}
define void @tgt_add_nounwind() nounwind {
  call void @event()
  ret void
}

; expect wrong ub
define void @src_add_tail() {
  %a = alloca i8
  call void @touch(ptr %a)
  ret void
}
define void @tgt_add_tail() {
  %a = alloca i8
  tail call void @touch(ptr %a)
  ret void
}

; expect proved
define void @src_tail_with_heap() {
  %a = call ptr @malloc(i64 1)
  call void @touch(ptr %a)
  ret void
}
define void @tgt_tail_with_heap() {
  %a = call ptr @malloc(i64 1)
  tail call void @touch(ptr %a)
  ret void
}

; expect proved
define i8 @src_infer_returned(i8 %x) {
  %y = add i8 %x, 0
  ret i8 %y
}
define i8 @tgt_infer_returned(i8 returned %x) {
  %y = add i8 %x, 0
  ret i8 %y
}

; expect wrong ub
define i8 @src_false_returned(i8 %x) {
  ret i8 0
}
define i8 @tgt_false_returned(i8 returned %x) {
  ret i8 0
}

; expect proved
define i8 @src_use_returned(i8 %x) {
  %v = call i8 @map(i8 returned %x)
  ret i8 %v
}
define i8 @tgt_use_returned(i8 %x) {
  %v = call i8 @map(i8 returned %x)
  ret i8 %x
}

; expect wrong ub
define void @src_add_returned(i8 %x) {
  %v = call i8 @map(i8 %x)
  ret void
}
define void @tgt_add_returned(i8 %x) {
  %v = call i8 @map(i8 returned %x)
  ret void
}

; expect proved
define void @src_promote_indirect(ptr %f) {
  call void %f()
  ret void
}
define void @tgt_promote_indirect(ptr %f) {
  %c = icmp eq ptr %f, @event
  br i1 %c, label %t, label %e
t:
  call void @event()
  ret void
e:
  call void %f()
  ret void
}

; expect wrong memory
define void @src_other_callee(ptr %f, ptr %g) {
  call void %f()
  ret void
}
define void @tgt_other_callee(ptr %f, ptr %g) {
  call void %g()
  ret void
}

; expect proved
define i8 @src_inline(i8 %x) {
  %v = call i8 @double(i8 %x)
  ret i8 %v
}
define i8 @tgt_inline(i8 %x) {
  %v = mul i8 %x, 2
  ret i8 %v
}

; expect proved
define i8 @src_drop_allocation() {
  %a = call ptr @calloc(i64 1, i64 1)
  %c = icmp eq ptr %a, null
  br i1 %c, label %t, label %e
t:
  ret i8 1
e:
  %v = load i8, ptr %a
  call void @free(ptr %a)
  ret i8 %v
}
define i8 @tgt_drop_allocation() {
  ret i8 0
}

; expect wrong ub
define ptr @src_drop_null_check() {
  %a = call ptr @malloc(i64 1)
  %c = icmp eq ptr %a, null
  br i1 %c, label %t, label %e
e:
  store i8 1, ptr %a
  br label %t
t:
  ret ptr %a
}
define ptr @tgt_drop_null_check() {
  %a = call ptr @malloc(i64 1)
  store i8 1, ptr %a
  ret ptr %a
}

; expect vacuous
define i8 @src_use_after_free(ptr nonnull %p) {
  call void @free(ptr %p)
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_use_after_free(ptr nonnull %p) {
  ret i8 0
}

; expect proved
define void @src_free_null(ptr %p) {
  %c = icmp eq ptr %p, null
  br i1 %c, label %t, label %e
e:
  call void @free(ptr %p)
  br label %t
t:
  ret void
}
define void @tgt_free_null(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; expect proved
define ptr @src_search_constant() {
  %v = call ptr @memchr(ptr @word, i32 354, i64 3)
  ret ptr %v
}
define ptr @tgt_search_constant() {
  ret ptr getelementptr (i8, ptr @word, i64 1)
}

; expect bounded 16 bytes
define i1 @src_first_byte_of_string(ptr %p) {
  %n = call i64 @strlen(ptr %p)
  %c = icmp eq i64 %n, 0
  ret i1 %c
}
define i1 @tgt_first_byte_of_string(ptr %p) {
  %v = load i8, ptr %p
  %c = icmp eq i8 %v, 0
  ret i1 %c
}

; expect proved
define i32 @src_compare_one_byte(ptr %p, ptr %q) {
  %v = call i32 @memcmp(ptr %p, ptr %q, i64 1)
  ret i32 %v
}
define i32 @tgt_compare_one_byte(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %v = sub i32 %x, %y
  ret i32 %v
}

; expect unknown library function
define void @src_unmodelled() {
  %v = call i32 @puts(ptr @word)
  ret void
}
define void @tgt_unmodelled() {
  ret void
}

; A dead call that could only have returned the pointer.
; expect unknown
define i8 @src_drop_dead_reader() {
  %p = alloca i8
  store i8 1, ptr %p
  %unused = call i8 @peek(ptr %p)
  call void @event()
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_drop_dead_reader() {
  call void @event()
  ret i8 1
}

; expect proved
define i8 @src_refine_poison_pointer(ptr %p) {
  call void @touch_argument(ptr poison)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_refine_poison_pointer(ptr %p) {
  call void @touch_argument(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}

declare void @take_float(float)
; expect unknown
define float @src_passed_zero(float %x) {
  %a = fneg nsz float %x
  call void @take_float(float %a)
  %r = fneg float %a
  ret float %r
}
define float @tgt_passed_zero(float %x) {
  %a = fneg nsz float %x
  call void @take_float(float %a)
  ret float %x
}

; expect proved
define void @src_frozen_pointer(ptr %v0, ptr %v1, i8 %v2) {
  store i8 %v2, ptr %v1
  %v4 = getelementptr inbounds i8, ptr %v0, i8 2
  %v5 = freeze ptr %v4
  call void @touch_argument(ptr %v5)
  ret void
}
define void @tgt_frozen_pointer(ptr %v0, ptr %v1, i8 %v2) {
  store i8 %v2, ptr %v1, align 1
  %v0.fr = freeze ptr %v0
  %v4 = getelementptr i8, ptr %v0.fr, i64 2
  call void @touch_argument(ptr %v4)
  ret void
}

; expect unknown
define float @src_sign_from_a_zero(float %v0, float %v1, float %v2) {
  %v3 = call nsz float @llvm.copysign.f32(float %v0, float %v1)
  %v4 = call float @llvm.copysign.f32(float %v2, float %v3)
  call void @take_float(float %v3)
  ret float %v4
}
define float @tgt_sign_from_a_zero(float %v0, float %v1, float %v2) {
  %v3 = call nsz float @llvm.copysign.f32(float %v0, float %v1)
  %v4 = call float @llvm.copysign.f32(float %v2, float %v1)
  call void @take_float(float %v3)
  ret float %v4
}

; expect proved
define i8 @src_callee_and_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %q
  call void @touch_argument(ptr %p)
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_callee_and_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %q
  call void @touch_argument(ptr %p)
  ret i8 1
}

; expect proved
define i1 @src_undef_is_constant_or_not() {
  %r = call noundef i1 @llvm.is.constant.i8(i8 poison)
  ret i1 %r
}
define i1 @tgt_undef_is_constant_or_not() {
  %r = call noundef i1 @llvm.is.constant.i8(i8 undef)
  ret i1 %r
}
