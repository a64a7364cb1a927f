; The lowering of symbols.cir.
@limit = weak_odr hidden addrspace(3) constant i32 9
@entry = private global { i8, [3 x i32] } { i8 1, [3 x i32] [i32 6, i32 0, i32 0] }
@inner = global ptr getelementptr inbounds ({ i8, [3 x i32] }, ptr @entry, i32 0, i32 1, i32 2)
@tuned = private constant [6 x i8] c"tuned\00", section "llvm.metadata"
@twin = private constant [6 x i8] c"tuned\00", section "llvm.metadata"
@plain = private constant [6 x i8] c"plain\00", section "llvm.metadata"
@file = private constant [7 x i8] c"unit.c\00", section "llvm.metadata"
@fast = private constant [5 x i8] c"fast\00", align 1
@arguments = private constant { ptr, i32 } { ptr @fast, i32 2 }, section "llvm.metadata"
@llvm.global.annotations = appending global [3 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @kernel, ptr @plain, ptr @file, i32 7, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @kernel, ptr @tuned, ptr @file, i32 7, ptr @arguments },
  { ptr, ptr, ptr, i32, ptr } { ptr @entry, ptr @tuned, ptr @file, i32 4, ptr @arguments }
], section "llvm.metadata"

declare extern_weak spir_func i32 @peek(ptr addrspace(1))

define protected spir_kernel void @kernel(ptr addrspace(1) %p) {
  %r = call spir_func i32 @peek(ptr addrspace(1) %p) nounwind willreturn memory(read)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
