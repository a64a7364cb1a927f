target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@table = private unnamed_addr constant [2 x i32] [i32 7, i32 9], align 8
@count = hidden global ptr @table, section "counts"

define noundef range(i32 0, 99) i32 @f(ptr noalias nonnull readonly captures(none) align 4 dereferenceable(8) %p, ptr writeonly nofree captures(address) dereferenceable_or_null(4) %q, ptr byval(i64) %copy, i8 signext %n) nounwind mustprogress memory(readwrite, inaccessiblemem: none) {
entry:
  %slot = alloca { i32, ptr }, align 16
  %x = load volatile i32, ptr %p, align 4, !range !0
  switch i8 %n, label %more [ i8 1, label %done ]
more:
  %at = getelementptr inbounds nuw [2 x i32], ptr @table, i64 0, i8 %n
  %y = tail call fastcc zeroext i16 @peek(ptr %at, ptr %slot)
  %z = zext nneg i16 %y to i32
  call void @poke(ptr @count)
  store i32 %z, ptr %q, align 2
  br label %done
done:
  %r = phi i32 [ %x, %entry ], [ %z, %more ]
  ret i32 %r
}

declare fastcc zeroext i16 @peek(ptr, ptr) willreturn nofree memory(argmem: read)
declare void @poke(ptr) memory(write, argmem: none)

!0 = !{i32 0, i32 50}
