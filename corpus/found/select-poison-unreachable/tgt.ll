; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define i32 @f(i32 %x, i32 %y) #0 {
  unreachable
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
