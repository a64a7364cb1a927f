; The attributes, metadata and operations that the portable file lacks.
target datalayout = "Fn8"
module asm ".globl mark\0A"
@type = external dso_local constant ptr
@own = internal thread_local global i32 0
@pair = global { i32, i32 } zeroinitializer
@table = constant { [3 x ptr] } zeroinitializer
@inner = global ptr getelementptr inbounds nuw (i8, ptr @pair, i64 4)
@before = global ptr getelementptr (i8, ptr @pair, i64 -4)
@second = alias i32, getelementptr inbounds (i8, ptr @pair, i64 4)
@also = alias void (), ptr @aligned

declare i32 @personality(...)
declare i32 @thrower(ptr)
declare noalias ptr @make(i64 allocalign, i64, i64) allockind("alloc,zeroed,aligned") allocsize(1,2) "alloc-family"="my \22heap\22"
declare void @unmake(ptr allocptr captures(none)) allockind("free") memory(argmem: readwrite, errnomem: write, target_mem1: read)
declare ptr @captors(ptr captures(address), ptr captures(address_is_null, ret: address, provenance), ptr captures(ret: address, read_provenance), ptr captures(provenance, ret: none))
declare void @passing(ptr sret(i64) dead_on_unwind writable initializes((-4, 0), (2, 8)), ptr byref(i8) dead_on_return, i8 inreg noext, ptr nest, ptr swiftself, ptr swiftasync, i64 alignstack(16)) norecurse nosync nocallback

define dso_local void @aligned() align 16 {
  ret void
}

define i32 @unwinds(ptr %p) personality ptr @personality {
entry:
  %r = invoke noundef i32 @thrower(ptr %p) to label %next unwind label %pad
next:
  %x = phi i32 [ %r, %entry ]
  invoke void @also() to label %done unwind label %pad
done:
  ret i32 %x
pad:
  %from = phi i64 [ 0, %entry ], [ add (i64 ptrtoint (ptr @pair to i64), i64 1), %next ]
  %e = landingpad { ptr, i32 } cleanup catch ptr @type filter [1 x ptr] [ptr @type] catch ptr null
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @type)
  resume { ptr, i32 } %e
}

define void @atomics(ptr %p) {
  %a = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic i32 %a, ptr @second unordered, align 8
  %b = atomicrmw volatile usub_sat ptr %p, i32 %a syncscope("agent") acq_rel, align 4
  %c = atomicrmw fmaximum ptr %p, float 1.0 monotonic, align 4
  %d = cmpxchg weak volatile ptr %p, ptr null, ptr %p release acquire, align 8
  fence seq_cst
  %t = call ptr @llvm.threadlocal.address.p0(ptr @own)
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @table, i32 0, i32 0, i32 2), ptr %p
  ret void
}

define void @aliasing(ptr %p, ptr %q, i1 %c) {
entry:
  %s = alloca i8
  call void @llvm.lifetime.start.p0(ptr nonnull %s) nounwind
  call void @llvm.experimental.noalias.scope.decl(metadata !10)
  br label %loop
loop:
  %a = load i32, ptr %p, !tbaa !4, !alias.scope !10, !invariant.load !{}
  store i32 %a, ptr %q, !tbaa !5, !noalias !11
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false) memory(argmem: readwrite), !tbaa.struct !6
  br i1 %c, label %loop, label %done, !llvm.loop !12
done:
  ret void
}

define i32 @opaque(ptr %f, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %a = va_arg ptr %list, i32
  call void @llvm.va_end.p0(ptr %list)
  %b = call i32 asm sideeffect inteldialect "mov $0, \22$1\22", "=r,*m"(ptr elementtype(i32) %list) nounwind
  %c = call i32 @llvm.x86.bmi.pext.32(i32 %a, i32 %b)
  call void @aligned(i32 %c)
  call void (i32, ...) %f(i32 %c, i32 %c)
  %d = call ptr @make(i64 1, i64 2, i64 3) builtin
  call void @llvm.prefetch.p0(ptr %d, i32 0, i32 3, i32 1)
  %r = musttail call i32 (ptr, ...) %f(ptr %f, ...)
  ret i32 %r
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"pair", !2, i64 0, !2, i64 4}
!4 = !{!3, !2, i64 4}
!5 = !{!2, !2, i64 0}
!6 = !{i64 0, i64 4, !5, i64 4, i64 4, !4}
!7 = distinct !{!7, !"callee"}
!8 = distinct !{!8, !7, !"argument"}
!9 = distinct !{!9, !7, !"argument"}
!10 = !{!8}
!11 = !{!9, !8}
!12 = distinct !{!12, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.disable"}}
