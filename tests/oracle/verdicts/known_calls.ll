; What compilers know of library functions and atomics, and what escapes through a call.
declare i32 @strcmp(ptr, ptr)
declare i64 @strtol(ptr, ptr, i32)
declare i64 @strlen(ptr)
declare ptr @realloc(ptr, i64)
declare ptr @malloc(i64)
declare ptr @reserve(i64) allocsize(0)
declare i1 @look(ptr)
@slot = global ptr null

; expect proved
define i32 @src_strings_are_read(ptr %p, ptr %q) {
  %r = call i32 @strcmp(ptr %p, ptr %q)
  ret i32 %r
}
define i32 @tgt_strings_are_read(ptr %p, ptr %q) {
  %r = call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %p, ptr noundef nonnull dereferenceable(1) %q)
  ret i32 %r
}

; expect unknown
define i64 @src_no_end_pointer(ptr %p) {
  %r = call i64 @strtol(ptr %p, ptr null, i32 10)
  ret i64 %r
}
define i64 @tgt_no_end_pointer(ptr %p) {
  %r = call i64 @strtol(ptr captures(none) %p, ptr null, i32 10)
  ret i64 %r
}

; expect proved
define ptr @src_realloc_of_null(i64 noundef %n) {
  %r = call ptr @realloc(ptr null, i64 %n)
  ret ptr %r
}
define ptr @tgt_realloc_of_null(i64 noundef %n) {
  %r = call ptr @malloc(i64 %n)
  ret ptr %r
}

; expect proved
define ptr @src_allocated_size() {
  %r = call ptr @reserve(i64 23)
  ret ptr %r
}
define ptr @tgt_allocated_size() {
  %r = call dereferenceable_or_null(23) ptr @reserve(i64 23)
  ret ptr %r
}

; expect unknown
define i32 @src_idle_update(ptr %p) {
  %r = atomicrmw add ptr %p, i32 0 seq_cst
  ret i32 %r
}
define i32 @tgt_idle_update(ptr %p) {
  %r = atomicrmw or ptr %p, i32 0 seq_cst
  ret i32 %r
}

; expect proved
define i8 @src_escapes_for_reading() {
  %a = alloca i8
  store i8 1, ptr %a
  call i1 @look(ptr readonly captures(address, read_provenance) %a)
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_escapes_for_reading() {
  %a = alloca i8
  store i8 1, ptr %a
  call i1 @look(ptr readonly captures(address, read_provenance) %a)
  ret i8 1
}

; expect wrong ub
define void @src_captures_for_poison(ptr captures(none) %p) {
  store ptr poison, ptr @slot
  ret void
}
define void @tgt_captures_for_poison(ptr captures(none) %p) {
  store ptr %p, ptr @slot
  ret void
}

; expect proved
define i32 @src_after_acquire(ptr %p) {
  %x = load atomic i32, ptr %p seq_cst, align 4
  %y = load i32, ptr %p
  ret i32 %y
}
define i32 @tgt_after_acquire(ptr %p) {
  %x = load atomic i32, ptr %p seq_cst, align 4
  ret i32 %x
}

declare double @acos(double)

; expect unknown
define double @src_worked_out() {
  %r = call double @acos(double 1.0)
  ret double %r
}
define double @tgt_worked_out() {
  %r = call double @acos(double 1.0)
  ret double 0.0
}

; expect unknown
define void @src_lost_allocation() {
  %a = call ptr @malloc(i64 16)
  store ptr %a, ptr %a
  %b = getelementptr i8, ptr %a, i64 8
  store i8 1, ptr %b
  ret void
}
define void @tgt_lost_allocation() {
  %a = call ptr @malloc(i64 16)
  store ptr %a, ptr %a
  %b = getelementptr i8, ptr %a, i64 8
  store i8 2, ptr %b
  ret void
}
