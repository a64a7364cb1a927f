define ptr @f(<2 x i32> %v0, i1 %v1) nounwind nofree norecurse memory(none, inaccessiblemem: readwrite) {
  %v3.sroa.0 = alloca i64, i32 1, align 8
  %"0" = bitcast <2 x i32> %v0 to i64
  store volatile i64 %"0", ptr %v3.sroa.0, align 8
  %1 = inttoptr i64 %"0" to ptr
  %spec.select = select i1 %v1, ptr %1, ptr undef
  ret ptr %spec.select
}
