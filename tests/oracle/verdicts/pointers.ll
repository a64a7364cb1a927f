; Addresses, provenance, and the attributes of pointers.
target datalayout = "e-i64:64"
@g = global i32 0
@h = global i32 0
@missing = extern_weak global i8

; expect proved
define ptr @src_merge_offsets(ptr %p, i64 %i) {
  %q = getelementptr inbounds i16, ptr %p, i64 %i
  %r = getelementptr i8, ptr %q, i64 2
  ret ptr %r
}
define ptr @tgt_merge_offsets(ptr %p, i64 %i) {
  %j = add i64 %i, 1
  %r = getelementptr i16, ptr %p, i64 %j
  ret ptr %r
}

; expect wrong poison
define ptr @src_add_inbounds(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  ret ptr %q
}
define ptr @tgt_add_inbounds(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %q
}

; expect proved
define ptr @src_inbounds_of_zero(ptr %p) {
  ret ptr %p
}
define ptr @tgt_inbounds_of_zero(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 0
  ret ptr %q
}

; expect proved
define ptr @src_inbounds_is_nusw(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_is_nusw(ptr %p, i64 %i) {
  %q = getelementptr nusw i8, ptr %p, i64 %i
  ret ptr %q
}

; expect wrong poison
define ptr @src_inbounds_is_not_nuw(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_is_not_nuw(ptr %p, i64 %i) {
  %q = getelementptr nuw i8, ptr %p, i64 %i
  ret ptr %q
}

; expect wrong value
define ptr @src_index_is_signed(ptr %p, i8 %i) {
  %q = getelementptr i8, ptr %p, i8 %i
  ret ptr %q
}
define ptr @tgt_index_is_signed(ptr %p, i8 %i) {
  %j = zext i8 %i to i64
  %q = getelementptr i8, ptr %p, i64 %j
  ret ptr %q
}

; expect proved
define i1 @src_compare_inbounds(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %c = icmp ult ptr %q, %p
  ret i1 %c
}
define i1 @tgt_compare_inbounds(ptr %p, i64 %i) {
  %c = icmp slt i64 %i, 0
  ret i1 %c
}

; expect wrong value
define i1 @src_compare_wraps(ptr %p, ptr %q) {
  %a = getelementptr i8, ptr %p, i64 8
  %b = getelementptr i8, ptr %q, i64 8
  %c = icmp ult ptr %a, %b
  ret i1 %c
}
define i1 @tgt_compare_wraps(ptr %p, ptr %q) {
  %c = icmp ult ptr %p, %q
  ret i1 %c
}

; expect proved
define i1 @src_inbounds_of_null(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %c = icmp eq ptr %q, null
  ret i1 %c
}
define i1 @tgt_inbounds_of_null(ptr %p, i64 %i) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; expect wrong value
define i1 @src_offset_reaches_null(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %c = icmp eq ptr %q, null
  ret i1 %c
}
define i1 @tgt_offset_reaches_null(ptr %p, i64 %i) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; expect proved
define i1 @src_null_as_integer(ptr %p) {
  %i = ptrtoint ptr %p to i64
  %c = icmp eq i64 %i, 0
  ret i1 %c
}
define i1 @tgt_null_as_integer(ptr %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; expect proved
define i64 @src_difference(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  ret i64 %d
}
define i64 @tgt_difference(ptr %p, i64 %i) {
  ret i64 %i
}

; expect wrong value
define ptr @src_equal_is_not_same(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
define ptr @tgt_equal_is_not_same(ptr %p, ptr %q) {
  ret ptr %q
}

; expect proved
define ptr @src_equal_to_null_is_null(ptr %p) {
  ret ptr %p
}
define ptr @tgt_equal_to_null_is_null(ptr %p) {
  %f = freeze ptr %p
  %c = icmp eq ptr %f, null
  %r = select i1 %c, ptr null, ptr %f
  ret ptr %r
}

; expect proved
define i1 @src_globals_differ() {
  %c = icmp eq ptr @g, @h
  ret i1 %c
}
define i1 @tgt_globals_differ() {
  ret i1 false
}

; expect wrong value
define i1 @src_end_may_meet_start() {
  %e = getelementptr i8, ptr @g, i64 4
  %c = icmp eq ptr %e, @h
  ret i1 %c
}
define i1 @tgt_end_may_meet_start() {
  ret i1 false
}

; expect wrong value
define i1 @src_weak_may_be_null() {
  %c = icmp eq ptr @missing, null
  ret i1 %c
}
define i1 @tgt_weak_may_be_null() {
  ret i1 false
}

; expect proved
define i64 @src_aligned_address() {
  %a = alloca i32
  %i = ptrtoint ptr %a to i64
  %m = and i64 %i, 3
  ret i64 %m
}
define i64 @tgt_aligned_address() {
  ret i64 0
}

; expect proved
define i1 @src_locals_differ() {
  %a = alloca i8
  %b = alloca i8
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
define i1 @tgt_locals_differ() {
  ret i1 false
}

; expect wrong value
define i1 @src_locals_never_meet() {
  %a = alloca i8
  %b = alloca i8
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
define i1 @tgt_locals_never_meet() {
  ret i1 true
}

; expect proved
define i1 @src_local_avoids_argument(ptr %p) {
  %a = alloca i8
  %c = icmp eq ptr %a, %p
  ret i1 %c
}
define i1 @tgt_local_avoids_argument(ptr %p) {
  ret i1 false
}

; expect proved
define i1 @src_source_orders_its_locals() {
  %a = alloca i8
  %b = alloca i8
  %c = icmp ult ptr %a, %b
  ret i1 %c
}
define i1 @tgt_source_orders_its_locals() {
  ret i1 true
}

; expect wrong value
define i1 @src_target_may_not() {
  ret i1 true
}
define i1 @tgt_target_may_not() {
  %a = alloca i8
  %b = alloca i8
  %c = icmp ult ptr %a, %b
  ret i1 %c
}

; expect proved
define i8 @src_pointer_through_memory(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %q = load ptr, ptr %a
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt_pointer_through_memory(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect proved
define ptr @src_pointer_through_copy(ptr %p) {
  %a = alloca ptr
  %b = alloca ptr
  store ptr %p, ptr %a
  call void @llvm.memcpy(ptr %b, ptr %a, i64 8, i1 false)
  %q = load ptr, ptr %b
  ret ptr %q
}
define ptr @tgt_pointer_through_copy(ptr %p) {
  ret ptr %p
}

; expect proved
define <2 x ptr> @src_lanes_of_undef_base() {
  %q = getelementptr i8, ptr undef, <2 x i64> zeroinitializer
  ret <2 x ptr> %q
}
define <2 x ptr> @tgt_lanes_of_undef_base() {
  ret <2 x ptr> undef
}

; expect proved
define i8 @src_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; expect wrong ub
define void @src_add_noalias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 1, ptr %q
  ret void
}
define void @tgt_add_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  store i8 1, ptr %q
  ret void
}

; expect proved
define i8 @src_speculate(ptr dereferenceable(1) %p, i1 %c) {
  br i1 %c, label %t, label %e
t:
  %v = load i8, ptr %p
  ret i8 %v
e:
  ret i8 0
}
define i8 @tgt_speculate(ptr dereferenceable(1) %p, i1 %c) {
  %v = load i8, ptr %p
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}

; expect wrong ub
define i8 @src_speculate_or_null(ptr dereferenceable_or_null(1) %p) {
  ret i8 0
}
define i8 @tgt_speculate_or_null(ptr dereferenceable_or_null(1) %p) {
  %v = load i8, ptr %p
  ret i8 0
}

; expect proved
define i8 @src_infer_nonnull(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_infer_nonnull(ptr nonnull dereferenceable(1) readonly captures(none) %p) memory(argmem: read) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect wrong ub
define void @src_add_readonly(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_add_readonly(ptr readonly %p) {
  store i8 0, ptr %p
  ret void
}

; expect wrong ub
define void @src_add_argmem() {
  store i32 0, ptr @g
  ret void
}
define void @tgt_add_argmem() memory(argmem: readwrite) {
  store i32 0, ptr @g
  ret void
}

; expect wrong ub
define ptr @src_add_nocapture(ptr %p) {
  ret ptr %p
}
define ptr @tgt_add_nocapture(ptr captures(none) %p) {
  ret ptr %p
}

; expect wrong poison
define i8 @src_add_writeonly(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_add_writeonly(ptr writeonly %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect unknown writeonly
define i8 @src_reads_own_write(ptr writeonly %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_reads_own_write(ptr writeonly %p) {
  unreachable
}

; expect proved
define void @src_byval_is_a_copy(ptr byval(i8) %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_byval_is_a_copy(ptr byval(i8) %p) {
  ret void
}

; expect proved
define i8 @src_byval_is_argmem(ptr byval(i8) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_byval_is_argmem(ptr byval(i8) %p) memory(argmem: read) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect wrong poison
define ptr @src_add_align(ptr %p) {
  ret ptr %p
}
define align 2 ptr @tgt_add_align(ptr %p) {
  ret ptr %p
}

; expect proved
define i1 @src_nonnull_metadata(ptr %p) {
  %q = load ptr, ptr %p, !nonnull !{}
  %c = icmp eq ptr %q, null
  ret i1 %c
}
define i1 @tgt_nonnull_metadata(ptr %p) {
  ret i1 false
}

; expect wrong ub
define i8 @src_add_noundef_metadata(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_add_noundef_metadata(ptr %p) {
  %v = load i8, ptr %p, !noundef !{}
  ret i8 %v
}

; expect vacuous
define dereferenceable(4) ptr @src_dead_local_is_not_dereferenceable() {
  %p = alloca i32
  ret ptr %p
}
define dereferenceable(4) ptr @tgt_dead_local_is_not_dereferenceable() {
  unreachable
}

; expect wrong value
define i1 @src_samesign_is_about_addresses(ptr noundef %p) {
  %r = icmp samesign ne ptr %p, null
  ret i1 %r
}
define i1 @tgt_samesign_is_about_addresses(ptr noundef %p) {
  ret i1 false
}

; expect proved
define i1 @src_samesign_against_null(i1 noundef %c, ptr noundef %p) {
  %a = select i1 %c, ptr %p, ptr null
  %b = select i1 %c, ptr null, ptr %p
  %r = icmp samesign ne ptr %a, %b
  ret i1 %r
}
define i1 @tgt_samesign_against_null(i1 noundef %c, ptr noundef %p) {
  %r = icmp samesign ne ptr %p, null
  ret i1 %r
}

; expect proved
define i1 @src_in_bounds_of_an_integer_is_not_null(i64 noundef %x) {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr inbounds i8, ptr %p, i64 -1
  %r = icmp ne ptr %q, null
  ret i1 %r
}
define i1 @tgt_in_bounds_of_an_integer_is_not_null(i64 noundef %x) {
  ret i1 true
}

; expect wrong value
define i1 @src_in_bounds_reaches_a_valid_null(i64 noundef %x) null_pointer_is_valid {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr inbounds i8, ptr %p, i64 -1
  %r = icmp ne ptr %q, null
  ret i1 %r
}
define i1 @tgt_in_bounds_reaches_a_valid_null(i64 noundef %x) null_pointer_is_valid {
  ret i1 true
}

@may_be_a_valid_null = extern_weak addrspace(1) global [8 x i8]

; expect wrong memory
define void @src_constant_step_from_a_weak_symbol() {
  store i8 1, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @may_be_a_valid_null, i64 4)
  ret void
}
define void @tgt_constant_step_from_a_weak_symbol() {
  store i8 2, ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @may_be_a_valid_null, i64 4)
  ret void
}
