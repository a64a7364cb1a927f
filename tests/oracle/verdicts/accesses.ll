; Loads, stores, copies and fills.
target datalayout = "e-i64:64"
@g = global i32 0
@h = global i32 0
@table = constant [3 x i8] c"\01\02\07"
@weak = weak constant i8 1

; expect proved
define i8 @src_forward(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_forward(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  ret i8 %x
}

; expect wrong value
define i8 @src_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; expect wrong memory
define void @src_swap_stores(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret void
}
define void @tgt_swap_stores(ptr %p, ptr %q) {
  store i8 2, ptr %q
  store i8 1, ptr %p
  ret void
}

; expect proved
define void @src_swap_globals() {
  store i32 1, ptr @g
  store i32 2, ptr @h
  ret void
}
define void @tgt_swap_globals() {
  store i32 2, ptr @h
  store i32 1, ptr @g
  ret void
}

; expect wrong value
define i32 @src_argument_is_global(ptr %p) {
  store i32 1, ptr @g
  store i32 2, ptr %p
  %v = load i32, ptr @g
  ret i32 %v
}
define i32 @tgt_argument_is_global(ptr %p) {
  store i32 1, ptr @g
  store i32 2, ptr %p
  ret i32 1
}

; expect wrong value
define i32 @src_global_has_changed() {
  %v = load i32, ptr @g
  ret i32 %v
}
define i32 @tgt_global_has_changed() {
  ret i32 0
}

; expect proved
define i1 @src_constant_table(i64 %i) {
  %p = getelementptr i8, ptr @table, i64 %i
  %v = load i8, ptr %p
  %c = icmp eq i8 %v, 7
  ret i1 %c
}
define i1 @tgt_constant_table(i64 %i) {
  %c = icmp eq i64 %i, 2
  ret i1 %c
}

; expect wrong value
define i8 @src_interposable() {
  %v = load i8, ptr @weak
  ret i8 %v
}
define i8 @tgt_interposable() {
  ret i8 1
}

; expect vacuous
define void @src_write_to_constant() {
  store i8 1, ptr @table
  ret void
}
define void @tgt_write_to_constant() {
  unreachable
}

; expect proved
define void @src_dead_store(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p, align 1
  ret void
}
define void @tgt_dead_store(ptr %p) {
  store i16 2, ptr %p, align 1
  ret void
}

; expect wrong memory
define void @src_half_dead_store(ptr %p) {
  store i16 1, ptr %p
  store i8 2, ptr %p
  ret void
}
define void @tgt_half_dead_store(ptr %p) {
  store i8 2, ptr %p
  ret void
}

; expect proved
define void @src_merge_stores(ptr align 2 %p) {
  store i8 1, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 2, ptr %q
  ret void
}
define void @tgt_merge_stores(ptr align 2 %p) {
  store i16 513, ptr %p
  ret void
}

; expect wrong ub
define i16 @src_more_aligned(ptr %p) {
  %v = load i16, ptr %p, align 1
  ret i16 %v
}
define i16 @tgt_more_aligned(ptr %p) {
  %v = load i16, ptr %p, align 2
  ret i16 %v
}

; expect wrong ub
define i8 @src_widen_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_widen_load(ptr %p) {
  %w = load i16, ptr %p, align 1
  %v = load i8, ptr %p
  ret i8 %v
}

; expect wrong poison
define i8 @src_widen_over_poison(ptr dereferenceable(2) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_widen_over_poison(ptr dereferenceable(2) %p) {
  %w = load i16, ptr %p, align 1
  %v = trunc i16 %w to i8
  ret i8 %v
}

; expect wrong ub
define void @src_store_back(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_store_back(ptr dereferenceable(1) %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

; expect proved
define void @src_drop_store_of_poison(ptr %p) {
  store i8 poison, ptr %p
  ret void
}
define void @tgt_drop_store_of_poison(ptr %p) {
  ret void
}

; expect wrong memory
define void @src_store_undef_for_frozen(ptr %p) {
  %v = freeze i8 undef
  store i8 %v, ptr %p
  ret void
}
define void @tgt_store_undef_for_frozen(ptr %p) {
  store i8 undef, ptr %p
  ret void
}

; expect wrong memory
define void @src_drop_freeze_of_stored(ptr %p, i8 %x) {
  %v = freeze i8 %x
  store i8 %v, ptr %p
  ret void
}
define void @tgt_drop_freeze_of_stored(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  ret void
}

; expect proved
define i8 @src_promote_local(i8 %x, i1 %c) {
  %a = alloca i8
  store i8 0, ptr %a
  br i1 %c, label %t, label %e
t:
  store i8 %x, ptr %a
  br label %e
e:
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_promote_local(i8 %x, i1 %c) {
  %v = select i1 %c, i8 %x, i8 0
  ret i8 %v
}

; expect proved
define i8 @src_uninitialised() {
  %a = alloca i8
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_uninitialised() {
  ret i8 undef
}

; expect unknown uninitialised memory
define i8 @src_uninitialised_as_poison() {
  %a = alloca i8
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_uninitialised_as_poison() {
  ret i8 poison
}

; expect vacuous
define i8 @src_past_the_end() {
  %a = alloca i8
  %p = getelementptr i8, ptr %a, i64 1
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_past_the_end() {
  ret i8 0
}

; expect vacuous
define void @src_through_null() {
  store i8 0, ptr null
  ret void
}
define void @tgt_through_null() {
  ret void
}

; expect proved
define i8 @src_after_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.end(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_after_lifetime() {
  ret i8 poison
}

; expect wrong ub
define void @src_before_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a
  ret void
}
define void @tgt_before_lifetime() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @llvm.lifetime.start(ptr %a)
  ret void
}

; expect proved
define i8 @src_vector_lane(ptr %p) {
  %w = load <2 x i8>, ptr %p
  %v = extractelement <2 x i8> %w, i32 1
  ret i8 %v
}
define i8 @tgt_vector_lane(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  %v = load i8, ptr %q
  ret i8 %v
}

; expect wrong memory
define void @src_lanes_as_integer(ptr %p, <2 x i8> %x) {
  store <2 x i8> %x, ptr %p
  ret void
}
define void @tgt_lanes_as_integer(ptr %p, <2 x i8> %x) {
  %v = bitcast <2 x i8> %x to i16
  store i16 %v, ptr %p
  ret void
}

; expect proved
define void @src_split_struct(ptr %p) {
  store {i8, i16} {i8 1, i16 2}, ptr %p, align 2
  ret void
}
define void @tgt_split_struct(ptr %p) {
  store i32 131073, ptr %p, align 2
  ret void
}

; expect proved
define i1 @src_boolean_round_trip(ptr %p, i1 %x) {
  store i1 %x, ptr %p
  %v = load i1, ptr %p
  ret i1 %v
}
define i1 @tgt_boolean_round_trip(ptr %p, i1 %x) {
  store i1 %x, ptr %p
  ret i1 %x
}

; expect unknown rest of a byte
define void @src_spare_bits(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_spare_bits(ptr %p) {
  store i1 true, ptr %p
  ret void
}

; expect proved
define void @src_fill_as_store(ptr %p) {
  call void @llvm.memset(ptr %p, i8 1, i64 2, i1 false)
  ret void
}
define void @tgt_fill_as_store(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

; expect wrong memory
define void @src_shorter_fill(ptr %p, i8 %n) {
  call void @llvm.memset(ptr %p, i8 1, i8 %n, i1 false)
  ret void
}
define void @tgt_shorter_fill(ptr %p, i8 %n) {
  %m = and i8 %n, 127
  call void @llvm.memset(ptr %p, i8 1, i8 %m, i1 false)
  ret void
}

; expect proved
define void @src_empty_copy() {
  ret void
}
define void @tgt_empty_copy() {
  call void @llvm.memcpy(ptr null, ptr poison, i64 0, i1 false)
  ret void
}

; expect proved
define void @src_copy_as_move(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}
define void @tgt_copy_as_move(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

; expect wrong ub
define void @src_move_as_copy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}
define void @tgt_move_as_copy(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

; expect proved
define void @src_copy_through_local(ptr %p, ptr %q) {
  %a = alloca [100 x i8]
  call void @llvm.memcpy(ptr %a, ptr %q, i64 100, i1 false)
  call void @llvm.memcpy(ptr %p, ptr %a, i64 100, i1 false)
  ret void
}
define void @tgt_copy_through_local(ptr %p, ptr %q) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 100, i1 false)
  ret void
}

; expect wrong memory
define void @src_copy_as_integer(ptr %p, ptr %q) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}
define void @tgt_copy_as_integer(ptr %p, ptr %q) {
  %v = load i16, ptr %q, align 1
  store i16 %v, ptr %p, align 1
  ret void
}

; expect wrong memory
define void @src_drop_volatile(ptr %p) {
  %v = load volatile i8, ptr %p
  ret void
}
define void @tgt_drop_volatile(ptr %p) {
  ret void
}

; expect wrong memory
define void @src_merge_volatile(ptr %p) {
  store volatile i8 1, ptr %p
  store volatile i8 1, ptr %p
  ret void
}
define void @tgt_merge_volatile(ptr %p) {
  store volatile i8 1, ptr %p
  ret void
}

; expect unknown volatile
define i8 @src_forward_volatile(ptr %p) {
  %v = load volatile i8, ptr %p
  %w = load i8, ptr %p
  ret i8 %w
}
define i8 @tgt_forward_volatile(ptr %p) {
  %v = load volatile i8, ptr %p
  ret i8 %v
}

; expect unknown volatile
define void @src_volatile_to_null() {
  store volatile i8 0, ptr null
  ret void
}
define void @tgt_volatile_to_null() {
  unreachable
}

; expect proved
define void @src_store_back_one_bit(ptr %p) {
  %v = load <1 x i1>, ptr %p
  store <1 x i1> %v, ptr %p
  ret void
}
define void @tgt_store_back_one_bit(ptr %p) {
  ret void
}

; expect unknown
define void @src_speculate_beside_noalias(ptr noalias %p, ptr dereferenceable(1) %q) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_speculate_beside_noalias(ptr noalias %p, ptr dereferenceable(1) %q) {
  %unused = load i8, ptr %q
  store i8 0, ptr %p
  ret void
}

; The marker comes before its alloca in the text.
; expect proved
define void @src_marker_first() {
  br label %first
second:
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
first:
  %p = alloca i8
  br label %second
}
define void @tgt_marker_first() {
  ret void
}
