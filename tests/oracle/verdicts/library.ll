; The C library, and intrinsics with several results or no exact meaning.
target datalayout = "e-i64:64"
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare i32 @abs(i32)
declare i32 @ffs(i32)
declare void @borrow(ptr byval(i8))

; expect proved
define ptr @src_memcpy(ptr %p, ptr %q) {
  %r = call ptr @memcpy(ptr %p, ptr %q, i64 2)
  ret ptr %r
}
define ptr @tgt_memcpy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret ptr %p
}

; expect proved
define void @src_memset(ptr %p) {
  call ptr @memset(ptr %p, i32 257, i64 2)
  ret void
}
define void @tgt_memset(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

; expect proved
define i32 @src_abs(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
define i32 @tgt_abs(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %r
}

; expect wrong value
define i32 @src_ffs_counts_from_one() {
  %r = call i32 @ffs(i32 8)
  ret i32 %r
}
define i32 @tgt_ffs_counts_from_one() {
  ret i32 3
}

; expect proved
define i32 @src_frexp() {
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float 8.0)
  %r = extractvalue { float, i32 } %parts, 1
  ret i32 %r
}
define i32 @tgt_frexp() {
  ret i32 4
}

; expect proved
define <2 x i8> @src_deinterleave(<4 x i8> %x) {
  %parts = call { <2 x i8>, <2 x i8> } @llvm.vector.deinterleave2.v4i8(<4 x i8> %x)
  %r = extractvalue { <2 x i8>, <2 x i8> } %parts, 1
  ret <2 x i8> %r
}
define <2 x i8> @tgt_deinterleave(<4 x i8> %x) {
  %r = shufflevector <4 x i8> %x, <4 x i8> poison, <2 x i32> <i32 1, i32 3>
  ret <2 x i8> %r
}

; expect proved
define float @src_sine_is_a_function(float noundef %x) {
  %a = call float @llvm.sin.f32(float %x)
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}
define float @tgt_sine_is_a_function(float noundef %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; expect proved
define ptr addrspace(1) @src_address_space(ptr noundef %p) {
  %unused = addrspacecast ptr %p to ptr addrspace(1)
  %r = addrspacecast ptr %p to ptr addrspace(1)
  ret ptr addrspace(1) %r
}
define ptr addrspace(1) @tgt_address_space(ptr noundef %p) {
  %r = addrspacecast ptr %p to ptr addrspace(1)
  ret ptr addrspace(1) %r
}

; The callee gets a copy, so it cannot write the local.
; expect proved
define i8 @src_byval() {
  %p = alloca i8
  store i8 1, ptr %p
  call void @borrow(ptr byval(i8) %p)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_byval() {
  %p = alloca i8
  store i8 1, ptr %p
  call void @borrow(ptr byval(i8) %p)
  ret i8 1
}
