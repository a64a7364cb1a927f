; expect: not wrong
; why: LangRef does not say what llvm.objectsize gives for poison.
@variable.3x64.1 = global [3 x i64] zeroinitializer

define i8 @f(i8 %v0) {
  %v2 = getelementptr [4 x i8], ptr @variable.3x64.1, i8 %v0
  %v5 = call i8 @llvm.objectsize.i8.p0(ptr %v2, i1 true, i1 false, i1 true)
  ret i8 %v5
}

declare i8 @llvm.objectsize.i8.p0(ptr, i1, i1, i1)
