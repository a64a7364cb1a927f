define half @f(half %v) {
entry:
  %test = call i1 @llvm.is.fpclass.f16(half %v, i32 144)
  %tiny = freeze i1 %test
  br i1 %tiny, label %bump, label %join
bump:
  %more = fadd half %v, 2.0
  br label %join
join:
  %got = phi ninf half [ %more, %bump ], [ %v, %entry ]
  %out = freeze half %got
  ret half %out
}

declare i1 @llvm.is.fpclass.f16(half, i32)
