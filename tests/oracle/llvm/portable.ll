; Everything here is understood by LLVM 16, so its print must be too.
target datalayout = "e-p:64:64-p1:32:32"

%pair = type { i8, [3 x i32] }

@text = private unnamed_addr constant [4 x i8] c"a\22\\\00", section "my \22data\22", align 1
@table = global %pair { i8 -1, [3 x i32] [i32 1, i32 undef, i32 poison] }
@third = hidden global ptr getelementptr inbounds (%pair, ptr @table, i64 0, i32 1, i64 2)
@far = external addrspace(1) global i16
@numbers = constant <{ i64, ptr, ptr }> <{ i64 ptrtoint (ptr @text to i64), ptr inttoptr (i64 -8 to ptr), ptr @log }>

declare noundef i32 @log(ptr nocapture readonly, ...) nounwind memory(read, argmem: readwrite)

define <2 x float> @"floats and \C3\A9"(half %"x y", bfloat %b) {
  %sum = fadd nnan nsz half %"x y", 0xH7C01
  %less = fcmp fast ult bfloat %b, 0xR3DCD
  %pick = select ninf i1 %less, <2 x float> <float 0x7FF4000020000000, float -0.0>, <2 x float> <float 0x3FB99999A0000000, float 0x36A0000000000000>
  %root = call afn <2 x float> @llvm.sqrt.v2f32(<2 x float> %pick)
  %whole = call i7 @llvm.fptosi.sat.i7.bf16(bfloat %b)
  ret <2 x float> %root
}

define float @flagged_phis(i1 %0, float %1) {
  br i1 %0, label %3, label %4
3:
  br label %4
4:
  %5 = phi ninf float [ %1, %2 ], [ 2.0, %3 ]
  %6 = phi float [ 3.0, %2 ], [ %1, %3 ]
  %7 = phi nsz float [ 4.0, %2 ], [ %1, %3 ]
  %8 = call float @llvm.fma.f32(float %5, float %6, float %7)
  ret float %8
}
declare float @llvm.fma.f32(float, float, float)

define i128 @paths(i8 noundef %0, i128 %1) {
  switch i8 %0, label %3 [ i8 -1, label %5
                           i8 2, label %5 ]
3:
  %4 = icmp sle i128 %1, 18446744073709551621
  br i1 %4, label %5, label %never
5:
  %6 = phi i128 [ -170141183460469231731687303715884105728, %2 ], [ -170141183460469231731687303715884105728, %2 ], [ %7, %5 ], [ %1, %3 ]
  %7 = mul nuw nsw i128 %6, 3
  %again = trunc i128 %7 to i1
  br i1 %again, label %5, label %done
done:
  ret i128 %7
never:
  unreachable
}

define <vscale x 4 x i8> @lanes(<vscale x 2 x i8> %v, <2 x i8> %w) vscale_range(1,4) {
  %mixed = shufflevector <2 x i8> %w, <2 x i8> undef, <3 x i32> <i32 1, i32 poison, i32 2>
  %total = call i8 @llvm.vector.reduce.umax.v3i8(<3 x i8> %mixed)
  %both = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %total, i8 1)
  %low = extractvalue { i8, i1 } %both, 0
  %first = insertelement <vscale x 2 x i8> %v, i8 %low, i32 0
  %splat = shufflevector <vscale x 2 x i8> %first, <vscale x 2 x i8> poison, <vscale x 4 x i32> zeroinitializer
  %part = udiv exact <vscale x 4 x i8> %splat, shufflevector (<vscale x 4 x i8> insertelement (<vscale x 4 x i8> poison, i8 7, i64 0), <vscale x 4 x i8> poison, <vscale x 4 x i32> zeroinitializer)
  ret <vscale x 4 x i8> %part
}

define internal fastcc void @memory(ptr nonnull align 4 dereferenceable(16) %p, ptr byval(%pair) %q, ptr %f) {
  %slot = alloca %pair, align 8
  call void @llvm.lifetime.start.p0(i64 16, ptr %slot)
  %field = getelementptr inbounds %pair, ptr %slot, i64 0, i32 1, i64 2
  %n = load volatile i32, ptr %p, align 4, !range !{i32 0, i32 2, i32 5, i32 9}, !noundef !{}
  store i32 %n, ptr %field, align 2
  call void @llvm.memcpy.p0.p1.i32(ptr align 2 %q, ptr addrspace(1) @far, i32 2, i1 true)
  %code = tail call i32 (ptr, ...) @log(ptr @text, i32 signext %n, ptr null) willreturn
  call void %f(i64 add (i64 ptrtoint (ptr @table to i64), i64 1))
  call void @llvm.assume(i1 true) [ "align"(ptr %f, i64 8), "nonnull"(ptr %q) ]
  ret void
}

declare void @llvm.assume(i1)
declare <2 x float> @llvm.sqrt.v2f32(<2 x float>)
declare i7 @llvm.fptosi.sat.i7.bf16(bfloat)
declare i8 @llvm.vector.reduce.umax.v3i8(<3 x i8>)
declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.memcpy.p0.p1.i32(ptr, ptr addrspace(1), i32, i1)
