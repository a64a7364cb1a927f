; What front ends emit around calls and the stack, and pointers that pass through integers.
target datalayout = "e-i64:64"
declare void @first()
declare ptr @make(i64) allocsize(0)
declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @keep(ptr)
declare void @note() memory(inaccessiblemem: readwrite)
declare void @second()
declare void @borrow(ptr captures(none))
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
@variable = global i32 0
@table = constant [4 x i8] c"\01\02\03\04"
@other_table = constant [4 x i8] c"\01\02\03\05"

; expect proved
define void @src_indirect_call_by_case(i1 noundef %c) {
  %f = select i1 %c, ptr @first, ptr @second
  call void %f()
  ret void
}
define void @tgt_indirect_call_by_case(i1 noundef %c) {
  br i1 %c, label %yes, label %no
yes:
  call void @first()
  ret void
no:
  call void @second()
  ret void
}

; expect wrong memory
define void @src_indirect_call_swapped(i1 noundef %c) {
  %f = select i1 %c, ptr @first, ptr @second
  call void %f()
  ret void
}
define void @tgt_indirect_call_swapped(i1 noundef %c) {
  br i1 %c, label %yes, label %no
yes:
  call void @second()
  ret void
no:
  call void @first()
  ret void
}

; expect proved
define i8 @src_aligned_at_an_offset(ptr noundef %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 4)]
  %r = load i8, ptr %p, align 1
  ret i8 %r
}
define i8 @tgt_aligned_at_an_offset(ptr noundef %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 4)]
  %r = load i8, ptr %p, align 4
  ret i8 %r
}

; expect wrong ub
define i8 @src_aligned_past_the_offset(ptr noundef %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 4)]
  %r = load i8, ptr %p, align 1
  ret i8 %r
}
define i8 @tgt_aligned_past_the_offset(ptr noundef %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 16, i64 4)]
  %r = load i8, ptr %p, align 8
  ret i8 %r
}

; expect proved
define i8 @src_realloc_keeps_the_bytes() {
  %a = call ptr @malloc(i64 2)
  store i16 513, ptr %a, align 1
  %b = call ptr @realloc(ptr %a, i64 4)
  %e = getelementptr i8, ptr %b, i64 1
  %r = load i8, ptr %e
  ret i8 %r
}
define i8 @tgt_realloc_keeps_the_bytes() {
  %a = call ptr @malloc(i64 2)
  store i16 513, ptr %a, align 1
  %b = call ptr @realloc(ptr %a, i64 4)
  %e = getelementptr i8, ptr %b, i64 1
  %r = load i8, ptr %e
  ret i8 2
}

; expect wrong value
define i8 @src_realloc_moves_no_byte() {
  %a = call ptr @malloc(i64 2)
  store i16 513, ptr %a, align 1
  %b = call ptr @realloc(ptr %a, i64 4)
  %e = getelementptr i8, ptr %b, i64 1
  %r = load i8, ptr %e
  ret i8 %r
}
define i8 @tgt_realloc_moves_no_byte() {
  %a = call ptr @malloc(i64 2)
  store i16 513, ptr %a, align 1
  %b = call ptr @realloc(ptr %a, i64 4)
  %e = getelementptr i8, ptr %b, i64 1
  %r = load i8, ptr %e
  ret i8 1
}

; expect proved
define i8 @src_stack_is_restored(i64 noundef %n) {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i8, i64 %n
  store i8 7, ptr %a
  %r = load i8, ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  ret i8 %r
}
define i8 @tgt_stack_is_restored(i64 noundef %n) {
  ret i8 7
}

; expect wrong ub
define i8 @src_stack_is_restored_early(i64 noundef %n) {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i8, i64 %n
  store i8 7, ptr %a
  %r = load i8, ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  ret i8 %r
}
define i8 @tgt_stack_is_restored_early(i64 noundef %n) {
  %s = call ptr @llvm.stacksave.p0()
  %a = alloca i8, i64 %n
  store i8 7, ptr %a
  call void @llvm.stackrestore.p0(ptr %s)
  store i8 7, ptr %a
  ret i8 7
}

; expect proved
define i64 @src_object_size_is_known() {
  %e = getelementptr i8, ptr @table, i64 1
  %r = call i64 @llvm.objectsize.i64.p0(ptr %e, i1 false, i1 true, i1 false)
  ret i64 %r
}
define i64 @tgt_object_size_is_known() {
  ret i64 3
}

; expect proved
define i64 @src_object_size_is_given_up() {
  %e = getelementptr i8, ptr @table, i64 1
  %r = call i64 @llvm.objectsize.i64.p0(ptr %e, i1 false, i1 true, i1 false)
  ret i64 %r
}
define i64 @tgt_object_size_is_given_up() {
  ret i64 -1
}

; expect wrong value
define i64 @src_object_size_is_too_small() {
  %e = getelementptr i8, ptr @table, i64 1
  %r = call i64 @llvm.objectsize.i64.p0(ptr %e, i1 false, i1 true, i1 false)
  ret i64 %r
}
define i64 @tgt_object_size_is_too_small() {
  ret i64 2
}

; expect unknown more of an object's size
define i64 @src_object_size_of_a_result() {
  %a = call ptr @make(i64 9)
  %r = call i64 @llvm.objectsize.i64.p0(ptr %a, i1 false, i1 true, i1 false)
  ret i64 %r
}
define i64 @tgt_object_size_of_a_result() {
  %a = call ptr @make(i64 9)
  ret i64 9
}

; expect proved
define void @src_inrange_is_dropped(ptr %p) {
  store ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @table, i64 1), ptr %p
  ret void
}
define void @tgt_inrange_is_dropped(ptr %p) {
  store ptr getelementptr inbounds (i8, ptr @table, i64 1), ptr %p
  ret void
}

; expect unknown inrange
define void @src_inrange_is_gained(ptr %p) {
  store ptr getelementptr inbounds (i8, ptr @table, i64 1), ptr %p
  ret void
}
define void @tgt_inrange_is_gained(ptr %p) {
  store ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @table, i64 1), ptr %p
  ret void
}

; expect wrong value
define i8 @src_another_table(i64 noundef %x) {
  %i = and i64 %x, 3
  %e = getelementptr i8, ptr @table, i64 %i
  %r = load i8, ptr %e
  ret i8 %r
}
define i8 @tgt_another_table(i64 noundef %x) {
  %i = and i64 %x, 3
  %e = getelementptr i8, ptr @other_table, i64 %i
  %r = load i8, ptr %e
  ret i8 %r
}

; expect proved
define i16 @src_volatile_through_an_integer() {
  %a = alloca i16
  %i = ptrtoint ptr %a to i64
  %q = inttoptr i64 %i to ptr
  store i16 72, ptr %q
  %r = load volatile i16, ptr %q
  ret i16 %r
}
define i16 @tgt_volatile_through_an_integer() {
  %a = alloca i16
  %i = ptrtoint ptr %a to i64
  %q = inttoptr i64 %i to ptr
  store i16 72, ptr %a
  %r = load volatile i16, ptr %q
  ret i16 %r
}

; expect wrong value
define i8 @src_store_through_an_integer_is_lost(ptr noundef %p) {
  store i8 1, ptr %p
  %i = ptrtoint ptr %p to i64
  %q = inttoptr i64 %i to ptr
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_store_through_an_integer_is_lost(ptr noundef %p) {
  store i8 2, ptr %p
  ret i8 1
}

; expect wrong value
define i8 @src_cast_refers_to_the_same_memory(ptr noundef %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  store i8 1, ptr %p
  store i8 2, ptr addrspace(1) %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_cast_refers_to_the_same_memory(ptr noundef %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  store i8 2, ptr addrspace(1) %q
  ret i8 1
}

; expect unknown addrspacecast
define i64 @src_cast_may_change_the_address(ptr noundef %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  %r = ptrtoint ptr addrspace(1) %q to i64
  ret i64 %r
}
define i64 @tgt_cast_may_change_the_address(ptr noundef %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

; expect proved
define i8 @src_repeat_of_a_repeat(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %y)
  %same = icmp eq i8 %x, %y
  ret i8 %b
}
define i8 @tgt_repeat_of_a_repeat(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %y)
  %same = icmp eq i8 %x, %y
  %r = select i1 %same, i8 %a, i8 %b
  ret i8 %r
}

; expect proved
define i1 @src_borrowed_local_lies_anywhere(ptr noundef %p) {
  %a = alloca i8
  %c = icmp eq ptr %a, %p
  call void @borrow(ptr %a)
  ret i1 %c
}
define i1 @tgt_borrowed_local_lies_anywhere(ptr noundef %p) {
  %a = alloca i8
  %c = icmp eq ptr %a, %p
  call void @borrow(ptr %a)
  ret i1 false
}

; expect proved
define i32 @src_integer_leads_to_the_local_that_lies_there() {
  %a = alloca i32
  %b = alloca { i32, ptr }
  %slot = getelementptr i8, ptr %b, i64 8
  store ptr %a, ptr %slot
  %i = ptrtoint ptr %b to i64
  %q = inttoptr i64 %i to ptr
  store i32 1, ptr %b
  store i32 78, ptr %q
  %r = load i32, ptr %b
  ret i32 %r
}
define i32 @tgt_integer_leads_to_the_local_that_lies_there() {
  %a = alloca i32
  %b = alloca { i32, ptr }
  %slot = getelementptr i8, ptr %b, i64 8
  store ptr %a, ptr %slot
  %i = ptrtoint ptr %b to i64
  %q = inttoptr i64 %i to ptr
  store i32 2, ptr %b
  store i32 78, ptr %q
  %r = load i32, ptr %b
  ret i32 %r
}

; expect unknown where a local lies
define i1 @src_local_that_only_points_to_itself(ptr noundef %p) {
  %a = alloca ptr
  store ptr %a, ptr %a
  %c = icmp eq ptr %a, %p
  ret i1 %c
}
define i1 @tgt_local_that_only_points_to_itself(ptr noundef %p) {
  ret i1 false
}

declare void @fill(ptr captures(none)) memory(argmem: write) nounwind willreturn

; expect unknown may have been moved or dropped
define void @src_call_is_overwritten() {
  call void @fill(ptr @variable)
  store i32 1, ptr @variable
  ret void
}
define void @tgt_call_is_overwritten() {
  store i32 1, ptr @variable
  ret void
}

; expect unknown
define void @src_call_fills_a_local_through_an_integer() {
  %a = alloca i32
  %i = ptrtoint ptr %a to i64
  %q = inttoptr i64 %i to ptr
  call void @fill(ptr %q)
  ret void
}
define void @tgt_call_fills_a_local_through_an_integer() {
  ret void
}

; expect wrong memory
define void @src_call_is_partly_overwritten() {
  call void @fill(ptr @variable)
  store i8 1, ptr @variable
  ret void
}
define void @tgt_call_is_partly_overwritten() {
  store i8 1, ptr @variable
  ret void
}

; expect proved
define void @src_store_that_no_callee_can_see(ptr %p) {
  %a = alloca ptr
  call void @keep(ptr %a)
  store ptr %p, ptr %a
  call void @note() nounwind
  ret void
}
define void @tgt_store_that_no_callee_can_see(ptr captures(none) %p) {
  %a = alloca ptr
  call void @keep(ptr %a)
  call void @note() nounwind
  ret void
}

; expect proved
define void @src_nothing_to_synchronise_through() {
  %a = alloca i8
  call void @fill(ptr %a)
  ret void
}
define void @tgt_nothing_to_synchronise_through() nosync memory(none) {
  %a = alloca i8
  call void @fill(ptr %a)
  ret void
}

; expect proved
define void @src_byval_copy_is_not_initialised(ptr byval(i16) initializes((0, 2)) %p) {
  store i16 1, ptr %p
  ret void
}
define void @tgt_byval_copy_is_not_initialised(ptr byval(i16) initializes((0, 2)) %p) {
  ret void
}

; expect wrong value
define i8 @src_broken_initializes_leaves_the_rest_defined(ptr initializes((0, 2)) %p) {
  ret i8 1
}
define i8 @tgt_broken_initializes_leaves_the_rest_defined(ptr %p) {
  ret i8 2
}

declare void @ignores_copy(ptr readnone byval(i16))
declare void @reads_copy(ptr byval(i16))

; expect unknown byval copy
define void @src_unread_byval_copy_of_readnone(ptr %p) {
  call void @ignores_copy(ptr byval(i16) %p)
  ret void
}
define void @tgt_unread_byval_copy_of_readnone(ptr readnone %p) {
  call void @ignores_copy(ptr byval(i16) %p)
  ret void
}

; expect wrong ub
define void @src_byval_copy_of_readnone(ptr %p) {
  call void @reads_copy(ptr byval(i16) %p)
  ret void
}
define void @tgt_byval_copy_of_readnone(ptr readnone %p) {
  call void @reads_copy(ptr byval(i16) %p)
  ret void
}

@shared_cell = external global i32
declare i32 @takes_address(i64)

; expect unknown the source casts
define i32 @src_dropped_cast_captures_nothing(ptr noundef %p) {
  %dead = ptrtoint ptr %p to i64
  %r = call i32 @takes_address(i64 ptrtoint (ptr @shared_cell to i64))
  ret i32 %r
}
define i32 @tgt_dropped_cast_captures_nothing(ptr noundef captures(none) %p) {
  %r = call i32 @takes_address(i64 ptrtoint (ptr @shared_cell to i64))
  ret i32 %r
}

@small_table = constant i128 327868

; expect proved
define i16 @src_copy_from_what_may_be_a_constant(ptr %b) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %b, i64 16, i1 false)
  %t = load volatile i16, ptr @small_table
  %m = getelementptr i8, ptr %a, i64 2
  %v = load i16, ptr %m
  %r = mul i16 %v, %t
  ret i16 %r
}
define i16 @tgt_copy_from_what_may_be_a_constant(ptr %b) {
  %m = getelementptr i8, ptr %b, i64 2
  %v = load i16, ptr %m
  %t = load volatile i16, ptr @small_table
  %r = mul i16 %v, %t
  ret i16 %r
}

declare void @takes_pointer(ptr)
define ptr @gives_dead_local() {
  %a = alloca i8
  store i8 1, ptr %a
  ret ptr %a
}

; expect unknown a function that has returned
define void @src_dead_local_holds_nothing() {
  %a = call ptr @gives_dead_local()
  call void @takes_pointer(ptr %a)
  ret void
}
define void @tgt_dead_local_holds_nothing() {
  %a = alloca i8
  call void @takes_pointer(ptr %a)
  ret void
}

declare void @sets_word(ptr captures(none) initializes((0, 4))) nounwind willreturn memory(argmem: write)

; expect proved
define i32 @src_initialised_through_an_integer(i64 noundef %address) {
  %p = inttoptr i64 %address to ptr
  store i32 1, ptr %p
  call void @sets_word(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_initialised_through_an_integer(i64 noundef %address) {
  %p = inttoptr i64 %address to ptr
  call void @sets_word(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

; expect unknown keeps the sign of a zero
define float @src_nsz_maximum_of_one_zero(float %x) {
  %r = call float @llvm.maximum.f32(float %x, float -2.0)
  ret float %r
}
define float @tgt_nsz_maximum_of_one_zero(float %x) {
  %r = call nsz float @llvm.maximum.f32(float %x, float -2.0)
  ret float %r
}

; expect wrong value
define float @src_nsz_maximum_of_two_zeros(float %x, float %y) {
  %r = call float @llvm.maximum.f32(float %x, float %y)
  ret float %r
}
define float @tgt_nsz_maximum_of_two_zeros(float %x, float %y) {
  %r = call nsz float @llvm.maximum.f32(float %x, float %y)
  ret float %r
}

; expect unknown no way to an allocation
define void @src_overwritten_pointer_is_lost(ptr noundef %p) {
  %m = call ptr @malloc(i64 1)
  store i8 1, ptr %m
  store ptr %m, ptr %p
  store ptr null, ptr %p
  ret void
}
define void @tgt_overwritten_pointer_is_lost(ptr noundef %p) {
  %m = call ptr @malloc(i64 1)
  store ptr null, ptr %p
  ret void
}

; expect bounded undef
define void @src_copy_of_a_stored_undef(ptr noundef %a, ptr noundef %b, i8 %x) {
  store i8 %x, ptr %a
  call void @llvm.memmove.p0.p0.i64(ptr %b, ptr %a, i64 1, i1 false)
  ret void
}
define void @tgt_copy_of_a_stored_undef(ptr noundef %a, ptr noundef %b, i8 %x) {
  store i8 %x, ptr %a
  %v = load i8, ptr %a
  store i8 %v, ptr %b
  ret void
}

declare void @only_writes(ptr) nounwind willreturn memory(argmem: write)
declare i8 @only_reads(ptr) nounwind willreturn memory(argmem: read)

; expect unknown only the target says is noalias
define i8 @src_noalias_past_a_callee_that_only_writes(ptr %p, ptr %q) {
  call void @only_writes(ptr %q)
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_noalias_past_a_callee_that_only_writes(ptr noalias %p, ptr %q) {
  call void @only_writes(ptr %q)
  %v = load i8, ptr %p
  ret i8 %v
}

; expect unknown a callee misses an access
define i8 @src_scope_past_a_callee_that_only_reads(ptr %p) {
  %v = call i8 @only_reads(ptr %p), !noalias !{!900}
  store i8 1, ptr %p
  ret i8 %v
}
define i8 @tgt_scope_past_a_callee_that_only_reads(ptr %p) {
  %v = call i8 @only_reads(ptr %p), !noalias !{!900}
  store i8 1, ptr %p, !alias.scope !{!900}
  ret i8 %v
}

; expect unknown gives a call alias metadata
define i8 @src_scope_on_a_callee_that_only_reads(ptr %p) {
  store i8 1, ptr %p, !alias.scope !{!900}
  %v = call i8 @only_reads(ptr %p)
  ret i8 %v
}
define i8 @tgt_scope_on_a_callee_that_only_reads(ptr %p) {
  store i8 1, ptr %p, !alias.scope !{!900}
  %v = call i8 @only_reads(ptr %p), !noalias !{!900}
  ret i8 %v
}

; expect unknown a callee misses an access
define void @src_scope_before_a_call(ptr %p) {
  store i8 1, ptr %p
  call void @only_writes(ptr %p), !noalias !{!900}
  ret void
}
define void @tgt_scope_before_a_call(ptr %p) {
  store i8 1, ptr %p, !alias.scope !{!900}
  call void @only_writes(ptr %p), !noalias !{!900}
  ret void
}

; expect proved
define i8 @src_scopes_that_stay(ptr %p, ptr %q) {
  store i8 1, ptr %p, !alias.scope !{!900}
  %v = call i8 @only_reads(ptr %q), !noalias !{!900}
  %r = mul i8 %v, 2
  ret i8 %r
}
define i8 @tgt_scopes_that_stay(ptr %p, ptr %q) {
  store i8 1, ptr %p, !alias.scope !{!900}
  %v = call i8 @only_reads(ptr %q), !noalias !{!900}
  %r = shl i8 %v, 1
  ret i8 %r
}

!900 = !{!"a scope", !901}
!901 = !{!"its domain"}
