; Undef, loops and vscale.

; expect wrong value
define i8 @src_undef_used_twice(i8 %x) {
  %v = mul i8 %x, 2
  ret i8 %v
}
define i8 @tgt_undef_used_twice(i8 %x) {
  %v = add i8 %x, %x
  ret i8 %v
}

; expect proved
define i8 @src_noundef_used_twice(i8 noundef %x) {
  %v = mul i8 %x, 2
  ret i8 %v
}
define i8 @tgt_noundef_used_twice(i8 noundef %x) {
  %v = add i8 %x, %x
  ret i8 %v
}

; expect wrong value
define i8 @src_intermediate_used_twice(i8 %x) {
  %y = xor i8 %x, 1
  %v = mul i8 %y, 2
  ret i8 %v
}
define i8 @tgt_intermediate_used_twice(i8 %x) {
  %y = xor i8 %x, 1
  %v = add i8 %y, %y
  ret i8 %v
}

; expect proved
define i8 @src_frozen_used_twice(i8 %x) {
  %v = mul i8 %x, 2
  ret i8 %v
}
define i8 @tgt_frozen_used_twice(i8 %x) {
  %y = freeze i8 %x
  %v = add i8 %y, %y
  ret i8 %v
}

; expect wrong value
define i8 @src_two_freezes() {
  %a = freeze i8 poison
  %v = sub i8 %a, %a
  ret i8 %v
}
define i8 @tgt_two_freezes() {
  %a = freeze i8 poison
  %b = freeze i8 poison
  %v = sub i8 %a, %b
  ret i8 %v
}

; expect wrong value
define i8 @src_undef_for_frozen() {
  %v = freeze i8 undef
  ret i8 %v
}
define i8 @tgt_undef_for_frozen() {
  ret i8 undef
}

; expect wrong poison
define i8 @src_poison_for_undef() {
  ret i8 undef
}
define i8 @tgt_poison_for_undef() {
  ret i8 poison
}

; expect wrong ub
define i8 @src_branch_for_select(i1 %c) {
  %v = select i1 %c, i8 1, i8 2
  ret i8 %v
}
define i8 @tgt_branch_for_select(i1 %c) {
  br i1 %c, label %t, label %e
t:
  ret i8 1
e:
  ret i8 2
}

; expect proved
define i8 @src_counted_loop(i8 noundef %x) {
entry:
  br label %l
l:
  %i = phi i8 [0, %entry], [%j, %l]
  %s = phi i8 [0, %entry], [%t, %l]
  %t = add i8 %s, %x
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, 20
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}
define i8 @tgt_counted_loop(i8 noundef %x) {
  %v = mul i8 %x, 20
  ret i8 %v
}

; expect proved
define i8 @src_open_loop(i8 noundef %n) {
entry:
  br label %l
l:
  %i = phi i8 [0, %entry], [%j, %l]
  %j = add i8 %i, 1
  %c = icmp ult i8 %i, %n
  br i1 %c, label %l, label %e
e:
  ret i8 %i
}
define i8 @tgt_open_loop(i8 noundef %n) {
  ret i8 %n
}

; expect wrong value
define i8 @src_fifth_trip(i8 noundef %n) {
entry:
  br label %l
l:
  %i = phi i8 [0, %entry], [%j, %l]
  %j = add i8 %i, 1
  %c = icmp ult i8 %i, %n
  br i1 %c, label %l, label %e
e:
  ret i8 %i
}
define i8 @tgt_fifth_trip(i8 noundef %n) {
  %v = and i8 %n, 3
  ret i8 %v
}

; expect wrong memory
define void @src_endless_loop() {
  br label %l
l:
  br label %l
}
define void @tgt_endless_loop() {
  ret void
}

; expect proved
define <vscale x 2 x i8> @src_lanewise(<vscale x 2 x i8> %x) {
  %v = mul <vscale x 2 x i8> %x, splat (i8 2)
  ret <vscale x 2 x i8> %v
}
define <vscale x 2 x i8> @tgt_lanewise(<vscale x 2 x i8> %x) {
  %v = shl <vscale x 2 x i8> %x, splat (i8 1)
  ret <vscale x 2 x i8> %v
}

; expect proved
define <vscale x 1 x i8> @src_splat(<vscale x 1 x i8> %x) {
  %s = shufflevector <vscale x 1 x i8> %x, <vscale x 1 x i8> undef, <vscale x 1 x i32> zeroinitializer
  %v = xor <vscale x 1 x i8> %s, splat (i8 1)
  ret <vscale x 1 x i8> %v
}
define <vscale x 1 x i8> @tgt_splat(<vscale x 1 x i8> %x) {
  %v = xor <vscale x 1 x i8> %x, splat (i8 1)
  %s = shufflevector <vscale x 1 x i8> %v, <vscale x 1 x i8> poison, <vscale x 1 x i32> zeroinitializer
  ret <vscale x 1 x i8> %s
}

; expect wrong value
define <vscale x 1 x i8> @src_splat_is_no_identity(<vscale x 1 x i8> noundef %x) {
  %s = shufflevector <vscale x 1 x i8> %x, <vscale x 1 x i8> poison, <vscale x 1 x i32> zeroinitializer
  ret <vscale x 1 x i8> %s
}
define <vscale x 1 x i8> @tgt_splat_is_no_identity(<vscale x 1 x i8> noundef %x) {
  ret <vscale x 1 x i8> %x
}

; expect bounded vscale
define <vscale x 1 x i8> @src_shared_choice(<vscale x 1 x i8> %x) {
  %c = freeze i1 poison
  br i1 %c, label %t, label %e
t:
  ret <vscale x 1 x i8> %x
e:
  ret <vscale x 1 x i8> zeroinitializer
}
define <vscale x 1 x i8> @tgt_shared_choice(<vscale x 1 x i8> %x) {
  ret <vscale x 1 x i8> %x
}

; expect bounded vscale
define i8 @src_lanes_meet(<vscale x 1 x i8> %x) {
  %r = call <vscale x 1 x i8> @llvm.vector.reverse(<vscale x 1 x i8> %x)
  %v = call i8 @llvm.vector.reduce.or(<vscale x 1 x i8> %r)
  ret i8 %v
}
define i8 @tgt_lanes_meet(<vscale x 1 x i8> %x) {
  %v = call i8 @llvm.vector.reduce.or(<vscale x 1 x i8> %x)
  ret i8 %v
}

; expect proved
define i32 @src_one_vscale() vscale_range(2,2) {
  %v = call i32 @llvm.vscale()
  ret i32 %v
}
define i32 @tgt_one_vscale() vscale_range(2,2) {
  ret i32 2
}

; expect wrong ub
define i32 @src_raise_least_vscale() {
  %v = call i32 @llvm.vscale()
  ret i32 %v
}
define i32 @tgt_raise_least_vscale() vscale_range(2,0) {
  %v = call i32 @llvm.vscale()
  ret i32 %v
}

; expect wrong ub
define i32 @src_lower_most_vscale() vscale_range(1,32) {
  %v = call i32 @llvm.vscale()
  ret i32 %v
}
define i32 @tgt_lower_most_vscale() vscale_range(1,16) {
  %v = call i32 @llvm.vscale()
  ret i32 %v
}

; expect proved
define <2 x i32> @src_split_undef() {
  %r = bitcast i64 undef to <2 x i32>
  ret <2 x i32> %r
}
define <2 x i32> @tgt_split_undef() {
  ret <2 x i32> undef
}

; expect proved
define float @src_negated_undef(float %x) {
  %r = fsub float %x, undef
  ret float %r
}
define float @tgt_negated_undef(float %x) {
  %r = fadd float %x, undef
  ret float %r
}

; expect proved
define noundef half @src_nan_beside_an_undef_lane(<2 x half> noundef %v) {
  %x = extractelement <2 x half> %v, i8 1
  %r = fsub half %x, 2.0
  ret half %r
}
define noundef half @tgt_nan_beside_an_undef_lane(<2 x half> noundef %v) {
  %d = fsub <2 x half> %v, <half undef, half 2.0>
  %r = extractelement <2 x half> %d, i8 1
  ret half %r
}

; expect wrong ub
define noundef half @src_no_excuse_from_an_undef_lane(half noundef %x) {
  %v = insertelement <2 x half> undef, half 0xH7E00, i8 1
  %d = fsub <2 x half> %v, <half 2.0, half 2.0>
  %r = extractelement <2 x half> %d, i8 1
  ret half %r
}
define noundef half @tgt_no_excuse_from_an_undef_lane(half noundef %x) {
  unreachable
}

; expect proved
define noundef half @src_nan_beside_an_undef_arm(i1 noundef %c, half noundef %x) {
  %a = fadd half %x, 2.0
  %r = select i1 %c, half %a, half undef
  ret half %r
}
define noundef half @tgt_nan_beside_an_undef_arm(i1 noundef %c, half noundef %x) {
  %s = select i1 %c, half %x, half undef
  %r = fadd half %s, 2.0
  ret half %r
}

; expect proved
define half @src_zero_beside_an_undef_arm(i1 noundef %c, half noundef %x) {
  %r = select nsz i1 %c, half poison, half %x
  ret half %r
}
define half @tgt_zero_beside_an_undef_arm(i1 noundef %c, half noundef %x) {
  %r = select nsz i1 %c, half undef, half %x
  ret half %r
}

; expect proved
define <2 x half> @src_zero_under_a_condition_that_may_be_undef(i1 %c, <2 x half> %x) {
  %f = freeze <2 x half> %x
  %r = select nsz i1 %c, <2 x half> <half 2.0, half poison>, <2 x half> %f
  ret <2 x half> %r
}
define <2 x half> @tgt_zero_under_a_condition_that_may_be_undef(i1 %c, <2 x half> %x) {
  %f = freeze <2 x half> %x
  %r = select nsz i1 %c, <2 x half> <half 2.0, half undef>, <2 x half> %f
  ret <2 x half> %r
}
