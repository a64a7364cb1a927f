; Promises that only the target makes, and objects that others can tell apart.
@lock = global i32 0
declare void @init2(ptr initializes((0,4)), ptr) nounwind
declare void @init1(ptr initializes((0,4))) nounwind
declare ptr @malloc(i64)
declare void @usei(i64)
declare void @any()
declare void @wr(ptr captures(none)) memory(argmem: write) nounwind willreturn nofree
declare void @free(ptr)
declare void @wrall() memory(write) nounwind willreturn nofree
define void @sink(ptr dead_on_return %x) {
  ret void
}
define void @na(ptr noalias %x) {
  call void @any()
  ret void
}
define void @nb(ptr %x) {
  store i8 1, ptr %x
  call void @any()
  ret void
}
define noalias ptr @id(ptr %x) {
  ret ptr %x
}
define void @noinit(ptr %x) {
  ret void
}
@B = external global i8
define i1 @cmp(ptr %x) {
  %c = icmp eq ptr %x, @A
  ret i1 %c
}
@g = global ptr null
declare void @thrower() memory(inaccessiblemem: readwrite) noreturn
declare i32 @pers(...)
declare void @ro(ptr) memory(read)
declare i64 @toint(ptr captures(ret: address, provenance)) memory(none) nounwind willreturn
declare i32 @rd(ptr) memory(argmem: read) nounwind willreturn
declare void @rw(ptr) memory(argmem: readwrite) nounwind willreturn
declare ptr @mk(ptr captures(ret: address)) memory(none) nounwind willreturn
declare ptr @aligned_alloc(i64, i64)
@A = external global i8
declare ptr @__errno_location() memory(none) nounwind willreturn
declare void @use(ptr)
!0 = !{}

; expect unknown is not run
define void @src_recursion_gains_willreturn() {
  call void @src_recursion_gains_willreturn()
  ret void
}
define void @tgt_recursion_gains_willreturn() willreturn {
  call void @tgt_recursion_gains_willreturn()
  ret void
}

; expect wrong ub
define void @src_recursion_gains_norecurse(i1 %c) {
  br i1 %c, label %t, label %e
t:
  call void @src_recursion_gains_norecurse(i1 false)
  ret void
e:
  store i32 1, ptr @lock
  ret void
}
define void @tgt_recursion_gains_norecurse(i1 %c) norecurse {
  br i1 %c, label %t, label %e
t:
  call void @tgt_recursion_gains_norecurse(i1 false)
  ret void
e:
  store i32 1, ptr @lock
  ret void
}

; expect wrong memory
define void @src_initializes_beside_another_argument(ptr %p) {
  store i32 1, ptr %p
  call void @init2(ptr %p, ptr %p)
  ret void
}
define void @tgt_initializes_beside_another_argument(ptr %p) {
  call void @init2(ptr %p, ptr %p)
  ret void
}

; expect wrong memory
define void @src_initializes_of_a_global() {
  store i32 1, ptr @lock
  call void @init1(ptr @lock)
  ret void
}
define void @tgt_initializes_of_a_global() {
  call void @init1(ptr @lock)
  ret void
}

; expect unknown reach memory whose pointer was stored
define void @src_initializes_gained_despite_a_read(ptr %p) {
  call void @init2(ptr %p, ptr %p)
  ret void
}
define void @tgt_initializes_gained_despite_a_read(ptr initializes((0,4)) %p) {
  call void @init2(ptr %p, ptr %p)
  ret void
}

; expect wrong memory
define i64 @src_cast_allocation_shrinks() {
  %m = call ptr @malloc(i64 16)
  %i = ptrtoint ptr %m to i64
  ret i64 %i
}
define i64 @tgt_cast_allocation_shrinks() {
  %m = call ptr @malloc(i64 1)
  %i = ptrtoint ptr %m to i64
  ret i64 %i
}

; expect wrong memory
define void @src_atomic_on_a_cast_local() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = ptrtoint ptr %a to i64
  call void @usei(i64 %i)
  store atomic i32 1, ptr %a seq_cst, align 4
  call void @any()
  ret void
}
define void @tgt_atomic_on_a_cast_local() {
  %a = alloca i32
  store i32 0, ptr %a
  %i = ptrtoint ptr %a to i64
  call void @usei(i64 %i)
  store i32 1, ptr %a
  call void @any()
  ret void
}

; expect unknown see differ in size or alignment
define i64 @src_alignment_shows_in_the_address() {
  %m = alloca i32, align 64
  %i = ptrtoint ptr %m to i64
  %r = and i64 %i, 63
  ret i64 %r
}
define i64 @tgt_alignment_shows_in_the_address() {
  %m = alloca i32, align 4
  %i = ptrtoint ptr %m to i64
  %r = and i64 %i, 63
  ret i64 %r
}

; expect unknown freed what a callee may write
define void @src_free_before_a_callee_that_writes(ptr %p) {
  call void @wr(ptr %p)
  call void @free(ptr %p)
  ret void
}
define void @tgt_free_before_a_callee_that_writes(ptr %p) {
  call void @free(ptr %p)
  call void @wr(ptr %p)
  ret void
}

; expect unknown freed what a callee may write
define void @src_free_before_a_callee_that_writes_anything(ptr %p) {
  call void @wrall()
  call void @free(ptr %p)
  ret void
}
define void @tgt_free_before_a_callee_that_writes_anything(ptr %p) {
  call void @free(ptr %p)
  call void @wrall()
  ret void
}

; expect unknown write what the source has freed
define void @src_free_after_any_callee(ptr %p) {
  call void @free(ptr %p)
  call void @any()
  ret void
}
define void @tgt_free_after_any_callee(ptr %p) {
  call void @any()
  call void @free(ptr %p)
  ret void
}

; expect unknown says that a load is invariant
define i32 @src_invariant_on_another_path(ptr dereferenceable(4) align 4 %p, i1 %c) {
  br i1 %c, label %t, label %e
t:
  %v = load i32, ptr %p, !invariant.load !0
  ret i32 %v
e:
  ret i32 0
}
define i32 @tgt_invariant_on_another_path(ptr dereferenceable(4) align 4 %p, i1 %c) {
  %v = load i32, ptr %p, !invariant.load !0
  br i1 %c, label %t, label %e
t:
  ret i32 %v
e:
  ret i32 0
}

; expect unknown says that a load is invariant
define i32 @src_invariant_of_more_bytes(ptr %p) {
  %b = load i8, ptr %p, !invariant.load !0
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt_invariant_of_more_bytes(ptr %p) {
  %v = load i32, ptr %p, !invariant.load !0
  ret i32 %v
}

; expect unknown after a call may be read
define void @src_dead_on_return_beside_another(ptr %p) {
  %a = alloca i8
  call void @sink(ptr %a)
  store i8 1, ptr %p
  ret void
}
define void @tgt_dead_on_return_beside_another(ptr dead_on_return %p) {
  %a = alloca i8
  call void @sink(ptr %a)
  store i8 1, ptr %p
  ret void
}

; expect unknown the memory of a noalias argument
define void @src_noalias_beside_another(ptr %p) {
  %a = alloca i8
  call void @na(ptr %a)
  call void @nb(ptr %p)
  ret void
}
define void @tgt_noalias_beside_another(ptr %p) {
  %a = alloca i8
  call void @na(ptr %a)
  call void @nb(ptr noalias %p)
  ret void
}

; expect unknown result may be no new object
define ptr @src_noalias_result_beside_another(ptr %p) {
  %a = alloca i8
  %r = call ptr @id(ptr %a)
  ret ptr %p
}
define noalias ptr @tgt_noalias_result_beside_another(ptr %p) {
  %a = alloca i8
  %r = call ptr @id(ptr %a)
  ret ptr %p
}

; expect unknown after a call may be read
define i8 @src_dead_on_return_at_another_call(ptr %p) {
  store i8 1, ptr %p
  call void @noinit(ptr %p)
  %v = load i8, ptr %p
  store i8 2, ptr %p
  call void @noinit(ptr dead_on_return %p)
  ret i8 %v
}
define i8 @tgt_dead_on_return_at_another_call(ptr %p) {
  store i8 1, ptr %p
  call void @noinit(ptr dead_on_return %p)
  %v = load i8, ptr %p
  store i8 2, ptr %p
  call void @noinit(ptr dead_on_return %p)
  ret i8 %v
}

; expect unknown a parameter may be captured
define i1 @src_captures_beside_another(ptr captures(none) %q, ptr %p) {
  %d = icmp eq ptr %q, @B
  %i = call i1 @cmp(ptr %p)
  ret i1 %i
}
define i1 @tgt_captures_beside_another(ptr captures(none) %q, ptr %p) {
  %d = icmp eq ptr %q, @B
  %i = call i1 @cmp(ptr captures(none) %p)
  ret i1 %i
}

; expect unknown a parameter may be captured
define void @src_captured_by_a_release(ptr %p) {
  store ptr %p, ptr @g
  store atomic i32 1, ptr @lock release, align 4
  %x = load atomic i32, ptr @lock acquire, align 4
  store ptr null, ptr @g
  ret void
}
define void @tgt_captured_by_a_release(ptr captures(none) %p) {
  store ptr %p, ptr @g
  store atomic i32 1, ptr @lock release, align 4
  %x = load atomic i32, ptr @lock acquire, align 4
  store ptr null, ptr @g
  ret void
}

; expect unknown a parameter may be captured
define void @src_captured_by_a_volatile_store(ptr %p) {
  store volatile ptr %p, ptr @g
  store ptr null, ptr @g
  ret void
}
define void @tgt_captured_by_a_volatile_store(ptr captures(none) %p) {
  store volatile ptr %p, ptr @g
  store ptr null, ptr @g
  ret void
}

; expect wrong ub
define void @src_captured_on_unwinding(ptr %p) {
  store ptr %p, ptr @g
  call void @thrower()
  unreachable
}
define void @tgt_captured_on_unwinding(ptr captures(none) %p) {
  store ptr %p, ptr @g
  call void @thrower()
  unreachable
}

; expect unknown a parameter may be captured
define void @src_captured_as_the_exception(ptr %p) personality ptr @pers {
  %v = insertvalue {ptr, i32} zeroinitializer, ptr %p, 0
  resume {ptr, i32} %v
}
define void @tgt_captured_as_the_exception(ptr captures(none) %p) personality ptr @pers {
  %v = insertvalue {ptr, i32} zeroinitializer, ptr %p, 0
  resume {ptr, i32} %v
}

; expect wrong ub
define void @src_captured_by_a_reader_that_may_stop(ptr %p) {
  call void @ro(ptr %p)
  ret void
}
define void @tgt_captured_by_a_reader_that_may_stop(ptr captures(none) %p) {
  call void @ro(ptr %p)
  ret void
}

; expect unknown a parameter may be captured
define i64 @src_captured_as_an_integer_result(ptr %p) {
  %r = call i64 @toint(ptr %p)
  ret i64 %r
}
define i64 @tgt_captured_as_an_integer_result(ptr captures(none) %p) {
  %r = call i64 @toint(ptr %p)
  ret i64 %r
}

; expect wrong ub
define i32 @src_captured_from_an_argument(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = call i32 @rd(ptr captures(none) %a)
  ret i32 %r
}
define i32 @tgt_captured_from_an_argument(ptr captures(none) %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %r = call i32 @rd(ptr captures(none) %a)
  ret i32 %r
}

; expect unknown a parameter may be captured
define i1 @src_captured_by_a_null_test_after_a_step(ptr nonnull %p, i64 %x) {
  %q = getelementptr i8, ptr %p, i64 %x
  %c = icmp eq ptr %q, null
  ret i1 %c
}
define i1 @tgt_captured_by_a_null_test_after_a_step(ptr nonnull captures(none) %p, i64 %x) {
  %q = getelementptr i8, ptr %p, i64 %x
  %c = icmp eq ptr %q, null
  ret i1 %c
}

; expect unknown only the target says is noalias
define i32 @src_noalias_across_a_fence(ptr %p) {
  %a = load i32, ptr %p
  fence seq_cst
  %b = load i32, ptr %p
  %r = sub i32 %a, %b
  ret i32 %r
}
define i32 @tgt_noalias_across_a_fence(ptr noalias %p) {
  %a = load i32, ptr %p
  fence seq_cst
  %b = load i32, ptr %p
  %r = sub i32 %a, %b
  ret i32 %r
}

; expect unknown only the target says is noalias
define i32 @src_noalias_beside_a_free(ptr %p, ptr %q) {
  %a = load i32, ptr %p
  call void @free(ptr %q)
  ret i32 %a
}
define i32 @tgt_noalias_beside_a_free(ptr noalias %p, ptr %q) {
  %a = load i32, ptr %p
  call void @free(ptr %q)
  ret i32 %a
}

; expect wrong ub
define void @src_nofree_on_a_new_allocation() {
  %m = call ptr @malloc(i64 4)
  call void @rw(ptr %m)
  ret void
}
define void @tgt_nofree_on_a_new_allocation() {
  %m = call ptr @malloc(i64 4)
  call void @rw(ptr %m) nofree
  ret void
}

; expect unknown says that a result is noalias
define ptr @src_noalias_result_of_a_reader(ptr %p) {
  %x = call ptr @mk(ptr %p)
  ret ptr %x
}
define ptr @tgt_noalias_result_of_a_reader(ptr %p) {
  %x = call noalias ptr @mk(ptr %p)
  ret ptr %x
}

; expect wrong memory
define ptr @src_asked_alignment_is_lost(i64 %n) {
  %m = call ptr @aligned_alloc(i64 %n, i64 64)
  ret ptr %m
}
define ptr @tgt_asked_alignment_is_lost(i64 %n) {
  %m = call ptr @malloc(i64 64)
  ret ptr %m
}

; expect wrong memory
define void @src_another_exception() personality ptr @pers {
  %v = insertvalue {ptr, i32} zeroinitializer, ptr @A, 0
  resume {ptr, i32} %v
}
define void @tgt_another_exception() personality ptr @pers {
  %v = insertvalue {ptr, i32} zeroinitializer, ptr @B, 0
  resume {ptr, i32} %v
}

; expect wrong ub
define void @src_free_touches_the_allocator(ptr %p) {
  call void @free(ptr %p)
  ret void
}
define void @tgt_free_touches_the_allocator(ptr %p) memory(argmem: readwrite) {
  call void @free(ptr %p)
  ret void
}

; expect wrong ub
define void @src_errno_is_written() {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  ret void
}
define void @tgt_errno_is_written() memory(readwrite, errnomem: none) {
  %e = call ptr @__errno_location()
  store i32 0, ptr %e
  ret void
}

; expect proved
define void @src_noalias_on_the_only_use() {
  %a = alloca i32
  call void @use(ptr %a)
  ret void
}
define void @tgt_noalias_on_the_only_use() {
  %a = alloca i32
  call void @use(ptr noalias %a)
  ret void
}

; expect proved
define void @src_nofree_handed_on(ptr %p) {
  call void @rw(ptr nofree %p)
  ret void
}
define void @tgt_nofree_handed_on(ptr nofree %p) {
  call void @rw(ptr nofree %p)
  ret void
}

; expect proved
define i16 @src_each_filled_byte_is_undef(ptr noundef %p, i8 %x) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 2, i1 false)
  %v = load i16, ptr %p, align 1
  ret i16 %v
}
define i16 @tgt_each_filled_byte_is_undef(ptr noundef %p, i8 %x) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 2, i1 false)
  %low = zext i8 %x to i16
  %high = shl i16 %low, 8
  %v = or i16 %low, %high
  ret i16 %v
}
