define half @f(half %v) {
entry:
  %v.fr = freeze half %v
  %test = call i1 @llvm.is.fpclass.f16(half %v.fr, i32 144)
  br i1 %test, label %bump, label %join

bump:                                             ; preds = %entry
  %more = fadd half %v.fr, 0xH4000
  br label %join

join:                                             ; preds = %bump, %entry
  %got = phi ninf half [ %more, %bump ], [ %v.fr, %entry ]
  ret half %got
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.is.fpclass.f16(half, i32 immarg) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
