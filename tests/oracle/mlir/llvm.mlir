// One of each way in which the llvm dialect spells something differently from LLVM IR.
module attributes {llvm.data_layout = "e-p1:32:32-i64:64", llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.mlir.global private unnamed_addr constant @text("a\22\00") {section = "notes"}
  llvm.mlir.global external @elsewhere() {addr_space = 1 : i32} : i8
  llvm.mlir.global weak_odr hidden @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) {alignment = 8 : i64, dso_local} : !llvm.array<2 x array<2 x i16>>
  llvm.mlir.global internal @record() : !llvm.struct<"record", packed (ptr, i64, ptr, f32)> {
    %zero = llvm.mlir.zero : !llvm.struct<"record", packed (ptr, i64, ptr, f32)>
    %table = llvm.mlir.addressof @table : !llvm.ptr
    %inside = llvm.getelementptr inbounds %table[6] : (!llvm.ptr) -> !llvm.ptr, i8
    %number = llvm.ptrtoint %table : !llvm.ptr to i64
    %fixed = llvm.mlir.constant(64 : i64) : i64
    %pointer = llvm.inttoptr %fixed : i64 to !llvm.ptr
    %a = llvm.insertvalue %inside, %zero[0] : !llvm.struct<"record", packed (ptr, i64, ptr, f32)>
    %b = llvm.insertvalue %number, %a[1] : !llvm.struct<"record", packed (ptr, i64, ptr, f32)>
    %c = llvm.insertvalue %pointer, %b[2] : !llvm.struct<"record", packed (ptr, i64, ptr, f32)>
    llvm.return %c : !llvm.struct<"record", packed (ptr, i64, ptr, f32)>
  }

  llvm.func @report(!llvm.ptr {llvm.readonly, llvm.nocapture}, ...) attributes {no_unwind, passthrough = ["nofree", "noreturn"]}

  llvm.func internal spir_funccc @numbers(%x: i32 {llvm.noundef, llvm.range = #llvm.constant_range<i32, -1, 9>}, %f: f32, %v: vector<2xi32>) -> (i32 {llvm.noundef}) {
    %minus = llvm.mlir.constant(-3 : i8) : i32
    %a = llvm.add %x, %minus overflow<nsw> : i32
    %b = llvm.shl %a, %x overflow<nuw> : i32
    %c = llvm.or disjoint %b, %x : i32
    %d = llvm.sdiv exact %c, %x : i32
    %wide = llvm.zext nneg %d : i32 to i64
    %narrow = llvm.trunc %wide overflow<nsw, nuw> : i64 to i32
    %zeros = "llvm.intr.ctlz"(%narrow) <{is_zero_poison = true}> : (i32) -> i32
    %both = "llvm.intr.uadd.with.overflow"(%zeros, %x) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %sum = llvm.extractvalue %both[0] : !llvm.struct<(i32, i1)>
    %g = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan, nsz>} : f32
    %root = llvm.intr.sqrt(%g) {fastmathFlags = #llvm.fastmath<ninf>} : (f32) -> f32
    %less = llvm.fcmp "ult" %root, %f : f32
    %never = llvm.fcmp "_false" %root, %f : f32
    %w = llvm.insertelement %sum, %v[%x : i32] : vector<2xi32>
    %s = llvm.shufflevector %w, %v [2, -1, 0] : vector<2xi32>
    %lane = llvm.extractelement %s[%wide : i64] : vector<3xi32>
    %picked = llvm.select %less, %lane, %x : i1, i32
    %frozen = llvm.freeze %picked : i32
    llvm.switch %frozen : i32, ^done(%x : i32) [-1: ^test, 4: ^done(%a : i32)]
  ^test:
    %same = llvm.icmp "sle" %a, %b : i32
    llvm.intr.assume %same : i1
    llvm.cond_br %never, ^stop, ^done(%b : i32)
  ^stop:
    llvm.unreachable
  ^done(%r: i32):
    llvm.return %r : i32
  }

  llvm.func @memory(%p: !llvm.ptr {llvm.align = 4 : i64, llvm.dereferenceable = 8 : i64}, %i: i64, %byte: i8, %v: vector<2xi32>) {
    %slot = llvm.alloca %i x !llvm.struct<(i8, f32)> {alignment = 16 : i64} : (i64) -> !llvm.ptr
    %field = llvm.getelementptr inbounds|nuw %slot[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
    %back = llvm.getelementptr nusw %p[-2] : (!llvm.ptr) -> !llvm.ptr, i16
    %f = llvm.load volatile %field {alignment = 4 : i64} : !llvm.ptr -> f32
    %x = llvm.load %back : !llvm.ptr -> i32
    %r = llvm.call spir_funccc @numbers(%x, %f, %v) {will_return, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : (i32 {llvm.noundef}, f32, vector<2xi32>) -> i32
    llvm.store %r, %p {alignment = 1 : i64} : i32, !llvm.ptr
    "llvm.intr.memcpy"(%p, %slot, %i) <{isVolatile = true, arg_attrs = [{llvm.align = 2 : i64}, {}, {}]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memset.inline"(%p, %byte) <{isVolatile = false, len = 12 : i64}> : (!llvm.ptr, i8) -> ()
    llvm.call tail %p(%x) : !llvm.ptr, (i32) -> ()
    %text = llvm.mlir.addressof @text : !llvm.ptr
    llvm.call @report(%text, %x) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr, i32) -> ()
    llvm.return
  }
}
