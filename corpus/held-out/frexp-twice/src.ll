define { half, i32 } @f(half %v) {
  %once = call { half, i32 } @llvm.frexp.f16.i32(half %v)
  %frac = extractvalue { half, i32 } %once, 0
  %twice = call { half, i32 } @llvm.frexp.f16.i32(half %frac)
  ret { half, i32 } %twice
}

declare { half, i32 } @llvm.frexp.f16.i32(half)
