// Each pair here is `wrong`. The verdicts are model-labelled.
#id2 = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
func.func private @outside(tensor<?xi32>) -> tensor<?xi32>
func.func private @nothing()
memref.global "private" @g : memref<4xi32>

func.func @src_placeholder_operand(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %y = arith.addi %x, %z : i32
  %a = "test.op"(%y) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}
func.func @tgt_placeholder_operand(%x: i32) -> i32 {
  %a = "test.op"(%x) {k = 1} : (i32) -> i32
  %b = "test.op"(%x) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}

func.func @src_placeholder_attribute(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %y = arith.addi %x, %z : i32
  %a = "test.op"(%y) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}
func.func @tgt_placeholder_attribute(%x: i32) -> i32 {
  %a = "test.op"(%x) <{k = 2}> : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}

func.func @src_placeholder_dropped(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %y = arith.addi %x, %z : i32
  %a = "test.op"(%y) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}
func.func @tgt_placeholder_dropped(%x: i32) -> i32 {
  %a = "test.op"(%x) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  return %b : i32
}

func.func @src_placeholder_result(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %y = arith.addi %x, %z : i32
  %a = "test.op"(%y) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}
func.func @tgt_placeholder_result(%x: i32) -> i32 {
  %a = "test.op"(%x) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %a : i32
}

func.func @src_placeholder_branch_other(%c: i1, %x: i32) {
  %t = arith.constant true
  %n = arith.xori %c, %t : i1
  scf.if %n {
    "test.a"(%x) : (i32) -> ()
  } else {
    "test.b"(%x) : (i32) -> ()
  }
  return
}
func.func @tgt_placeholder_branch_other(%c: i1, %x: i32) {
  scf.if %c {
    "test.a"(%x) : (i32) -> ()
  } else {
    "test.a"(%x) : (i32) -> ()
  }
  return
}

func.func @src_placeholder_reads_no_store(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %d[%c0] : memref<?xi32>
  return %r : i32
}
func.func @tgt_placeholder_reads_no_store(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

func.func @src_placeholder_reads_forwarded(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %d[%c0] : memref<?xi32>
  return %r : i32
}
func.func @tgt_placeholder_reads_forwarded(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  memref.store %x, %d[%c0] : memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  return %x : i32
}

func.func @src_call_operand(%t: tensor<?xi32>) -> tensor<?xi32> {
  %u = tensor.cast %t : tensor<?xi32> to tensor<?xi32>
  %r = call @outside(%u) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_call_operand(%t: tensor<?xi32>) -> tensor<?xi32> {
  %u = arith.addi %t, %t : tensor<?xi32>
  %r = call @outside(%u) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_division_before_call(%t: tensor<4xi32>, %i: i32) -> i32 {
  call @nothing() : () -> ()
  %r = arith.divui %i, %i : i32
  return %r : i32
}
func.func @tgt_division_before_call(%t: tensor<4xi32>, %i: i32) -> i32 {
  %r = arith.divui %i, %i : i32
  call @nothing() : () -> ()
  return %r : i32
}

func.func @src_global_read_before_call(%t: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @g : memref<4xi32>
  call @nothing() : () -> ()
  %r = memref.load %m[%c0] : memref<4xi32>
  return %r : i32
}
func.func @tgt_global_read_before_call(%t: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @g : memref<4xi32>
  %r = memref.load %m[%c0] : memref<4xi32>
  call @nothing() : () -> ()
  return %r : i32
}

func.func @src_exact_cases_power(%x: f32) -> (f32, f32) {
  %z = arith.constant 0.0 : f32
  %e = math.exp %z : f32
  %p = math.powf %x, %z : f32
  return %e, %p : f32, f32
}
func.func @tgt_exact_cases_power(%x: f32) -> (f32, f32) {
  %o = arith.constant 1.0 : f32
  return %o, %x : f32, f32
}

func.func @src_slice_of_insert_stride(%t: tensor<?x8xf32>, %s: tensor<2x4xf32>, %i: index) -> tensor<2x2xf32> {
  %a = tensor.insert_slice %s into %t[%i, 1] [2, 4] [1, 2] : tensor<2x4xf32> into tensor<?x8xf32>
  %b = tensor.extract_slice %a[%i, 3] [2, 2] [1, 4] : tensor<?x8xf32> to tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}
func.func @tgt_slice_of_insert_stride(%t: tensor<?x8xf32>, %s: tensor<2x4xf32>, %i: index) -> tensor<2x2xf32> {
  %b = tensor.extract_slice %s[0, 1] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}

func.func @src_reshape_width(%t: tensor<300x400xi8>, %i: index, %j: index) -> i8 {
  %r = tensor.extract %t[%i, %j] : tensor<300x400xi8>
  return %r : i8
}
func.func @tgt_reshape_width(%t: tensor<300x400xi8>, %i: index, %j: index) -> i8 {
  %f = tensor.collapse_shape %t [[0, 1]] : tensor<300x400xi8> into tensor<120000xi8>
  %w = arith.constant 300 : index
  %a = arith.muli %i, %w : index
  %k = arith.addi %a, %j : index
  %r = tensor.extract %f[%k] : tensor<120000xi8>
  return %r : i8
}

func.func @src_pad_offset(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_pad_offset(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %m = arith.addi %n, %c3 : index
  %s = tensor.splat %v[%m] : tensor<?xi32>
  %r = tensor.insert_slice %t into %s[1] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_pad_size(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_pad_size(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %m = arith.addi %n, %c3 : index
  %s = tensor.splat %v[%m] : tensor<?xi32>
  %r = tensor.insert_slice %t into %s[2] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_pad_unwritten(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_pad_unwritten(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %m = arith.addi %n, %c3 : index
  %s = tensor.empty(%m) : tensor<?xi32>
  %r = tensor.insert_slice %t into %s[2] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_transpose_map(%t: tensor<1024x1024xf32>, %o: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.transpose ins(%t : tensor<1024x1024xf32>) outs(%o : tensor<1024x1024xf32>) permutation = [1, 0]
  return %r : tensor<1024x1024xf32>
}
func.func @tgt_transpose_map(%t: tensor<1024x1024xf32>, %o: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.generic {indexing_maps = [#id2, #id2], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<1024x1024xf32>) outs(%o : tensor<1024x1024xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}

func.func @src_row_sums_body(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.reduce { arith.addi } ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) dimensions = [1]
  return %r : tensor<?xi8>
}
func.func @tgt_row_sums_body(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.generic {indexing_maps = [#id2, #row], iterator_types = ["parallel", "reduction"]}
      ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) {
  ^bb0(%a: i8, %b: i8):
    %s = arith.ori %a, %b : i8
    linalg.yield %s : i8
  } -> tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @src_row_sums_columns(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.reduce { arith.addi } ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) dimensions = [1]
  return %r : tensor<?xi8>
}
func.func @tgt_row_sums_columns(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.generic {indexing_maps = [#swap, #row], iterator_types = ["parallel", "reduction"]}
      ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) {
  ^bb0(%a: i8, %b: i8):
    %s = arith.addi %a, %b : i8
    linalg.yield %s : i8
  } -> tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @src_tiles_last_missed(%t: tensor<64xi32>) -> tensor<64xi32> {
  %r = arith.muli %t, %t : tensor<64xi32>
  return %r : tensor<64xi32>
}
func.func @tgt_tiles_last_missed(%t: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %end = arith.constant 56 : index
  %r = scf.for %i = %c0 to %end step %c8 iter_args(%o = %t) -> tensor<64xi32> {
    %s = tensor.extract_slice %o[%i] [8] [1] : tensor<64xi32> to tensor<8xi32>
    %p = arith.muli %s, %s : tensor<8xi32>
    %n = tensor.insert_slice %p into %o[%i] [8] [1] : tensor<8xi32> into tensor<64xi32>
    scf.yield %n : tensor<64xi32>
  }
  return %r : tensor<64xi32>
}

func.func @src_tiles_first_missed(%t: tensor<64xi32>) -> tensor<64xi32> {
  %r = arith.muli %t, %t : tensor<64xi32>
  return %r : tensor<64xi32>
}
func.func @tgt_tiles_first_missed(%t: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %end = arith.constant 64 : index
  %r = scf.for %i = %c8 to %end step %c8 iter_args(%o = %t) -> tensor<64xi32> {
    %s = tensor.extract_slice %o[%i] [8] [1] : tensor<64xi32> to tensor<8xi32>
    %p = arith.muli %s, %s : tensor<8xi32>
    %n = tensor.insert_slice %p into %o[%i] [8] [1] : tensor<8xi32> into tensor<64xi32>
    scf.yield %n : tensor<64xi32>
  }
  return %r : tensor<64xi32>
}

func.func @src_tiles_same_tile(%t: tensor<64xi32>) -> tensor<64xi32> {
  %r = arith.muli %t, %t : tensor<64xi32>
  return %r : tensor<64xi32>
}
func.func @tgt_tiles_same_tile(%t: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %end = arith.constant 64 : index
  %r = scf.for %i = %c0 to %end step %c8 iter_args(%o = %t) -> tensor<64xi32> {
    %s = tensor.extract_slice %o[%c0] [8] [1] : tensor<64xi32> to tensor<8xi32>
    %p = arith.muli %s, %s : tensor<8xi32>
    %n = tensor.insert_slice %p into %o[%i] [8] [1] : tensor<8xi32> into tensor<64xi32>
    scf.yield %n : tensor<64xi32>
  }
  return %r : tensor<64xi32>
}

func.func @src_tiles_overlap(%t: tensor<16xi32>) -> tensor<16xi32> {
  %r = arith.addi %t, %t : tensor<16xi32>
  return %r : tensor<16xi32>
}
func.func @tgt_tiles_overlap(%t: tensor<16xi32>) -> tensor<16xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 12 : index
  %r = scf.for %i = %c0 to %end step %c4 iter_args(%o = %t) -> tensor<16xi32> {
    %s = tensor.extract_slice %o[%i] [8] [1] : tensor<16xi32> to tensor<8xi32>
    %p = arith.addi %s, %s : tensor<8xi32>
    %n = tensor.insert_slice %p into %o[%i] [8] [1] : tensor<8xi32> into tensor<16xi32>
    scf.yield %n : tensor<16xi32>
  }
  return %r : tensor<16xi32>
}

func.func @src_bufferized_in_place(%t: tensor<?xi32>, %v: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %v into %t[%i] : tensor<?xi32>
  %r = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %r : tensor<?xi32>, i32
}
func.func @tgt_bufferized_in_place(%t: memref<?xi32>, %v: i32, %i: index) -> (memref<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %t, %c0 : memref<?xi32>
  %u = memref.alloc(%n) : memref<?xi32>
  memref.copy %t, %u : memref<?xi32> to memref<?xi32>
  memref.store %v, %u[%i] : memref<?xi32>
  %r = memref.load %u[%i] : memref<?xi32>
  return %u, %r : memref<?xi32>, i32
}

func.func @src_bufferized_no_copy(%t: tensor<?xi32>, %v: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %v into %t[%i] : tensor<?xi32>
  %r = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %r : tensor<?xi32>, i32
}
func.func @tgt_bufferized_no_copy(%t: memref<?xi32>, %v: i32, %i: index) -> (memref<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %t, %c0 : memref<?xi32>
  %u = memref.alloc(%n) : memref<?xi32>
  memref.store %v, %u[%i] : memref<?xi32>
  %r = memref.load %t[%i] : memref<?xi32>
  return %u, %r : memref<?xi32>, i32
}

func.func @src_bufferized_freed(%t: tensor<?xi32>, %v: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %v into %t[%i] : tensor<?xi32>
  %r = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %r : tensor<?xi32>, i32
}
func.func @tgt_bufferized_freed(%t: memref<?xi32>, %v: i32, %i: index) -> (memref<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %t, %c0 : memref<?xi32>
  %u = memref.alloc(%n) : memref<?xi32>
  memref.copy %t, %u : memref<?xi32> to memref<?xi32>
  memref.store %v, %u[%i] : memref<?xi32>
  %r = memref.load %t[%i] : memref<?xi32>
  memref.dealloc %u : memref<?xi32>
  return %u, %r : memref<?xi32>, i32
}

func.func @src_interchange_short(%m: memref<100x100xi32>) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to 100 {
      %a = affine.load %m[%i, %j] : memref<100x100xi32>
      %b = arith.addi %a, %a : i32
      affine.store %b, %m[%i, %j] : memref<100x100xi32>
    }
  }
  return
}
func.func @tgt_interchange_short(%m: memref<100x100xi32>) {
  affine.parallel (%j, %i) = (0, 0) to (100, 99) {
    %a = affine.load %m[%i, %j] : memref<100x100xi32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %m[%i, %j] : memref<100x100xi32>
  }
  return
}

func.func @src_race(%m: memref<5xi32>) {
  affine.for %i = 0 to 4 {
    %a = affine.load %m[%i] : memref<5xi32>
    affine.store %a, %m[%i + 1] : memref<5xi32>
  }
  return
}
func.func @tgt_race(%m: memref<5xi32>) {
  affine.parallel (%i) = (0) to (4) {
    %a = affine.load %m[%i] : memref<5xi32>
    affine.store %a, %m[%i + 1] : memref<5xi32>
  }
  return
}

func.func @src_transfer_mask(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %t[%i], %p : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @tgt_transfer_mask(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %k = arith.subi %n, %i : index
  %m = vector.create_mask %c1 : vector<4xi1>
  %r = vector.transfer_read %t[%i], %p, %m : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

func.func @src_float_left_out(%t: tensor<3xf32>, %o: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%t : tensor<3xf32>) outs(%o : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
func.func @tgt_float_left_out(%t: tensor<3xf32>, %o: tensor<f32>) -> tensor<f32> {
  %z = tensor.extract %o[] : tensor<f32>
  %i0 = arith.constant 0 : index
  %x0 = tensor.extract %t[%i0] : tensor<3xf32>
  %i1 = arith.constant 1 : index
  %x1 = tensor.extract %t[%i1] : tensor<3xf32>
  %i2 = arith.constant 2 : index
  %x2 = tensor.extract %t[%i2] : tensor<3xf32>
  %a = arith.addf %z, %x0 : f32
  %c = arith.addf %a, %x1 : f32
  %r = tensor.from_elements %c : tensor<f32>
  return %r : tensor<f32>
}

func.func @src_fill_in_a_branch(%m: memref<8xi32>, %x: i32, %c: i1) {
  scf.if %c {
    affine.for %i = 0 to 8 {
      affine.store %x, %m[%i] : memref<8xi32>
    }
  }
  return
}
func.func @tgt_fill_in_a_branch(%m: memref<8xi32>, %x: i32, %c: i1) {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  return
}

func.func private @may_free(memref<4xi32>)
func.func @gives_its_stack(%x: i32) -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}

func.func @src_parallel_reduction_in_order(%t: tensor<8xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %v = tensor.extract %t[%c1] : tensor<8xi32>
  return %v : i32
}
func.func @tgt_parallel_reduction_in_order(%t: tensor<8xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k0 = arith.constant 0 : i32
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%k0) -> i32 {
  %v = tensor.extract %t[%i] : tensor<8xi32>
  scf.reduce(%v : i32) { ^bb0(%a: i32, %b: i32):
  scf.reduce.return %b : i32 } }
  return %r : i32
}

func.func @src_load_after_a_call(%m: memref<4xi32>) -> i32 {
  %k0 = arith.constant 0 : i32
  func.call @may_free(%m) : (memref<4xi32>) -> ()
  return %k0 : i32
}
func.func @tgt_load_after_a_call(%m: memref<4xi32>) -> i32 {
  %k0 = arith.constant 0 : i32
  func.call @may_free(%m) : (memref<4xi32>) -> ()
  %v = affine.load %m[0] : memref<4xi32>
  return %k0 : i32
}

func.func @src_stack_of_a_callee(%x: i32) -> i32 {
  return %x : i32
}
func.func @tgt_stack_of_a_callee(%x: i32) -> i32 {
  %m = func.call @gives_its_stack(%x) : (i32) -> memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

func.func @src_stack_of_a_trip(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %z = memref.alloc() : memref<i32>
  %m = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %z) -> memref<i32> {
  %n = memref.alloc() : memref<i32>
  memref.store %x, %n[] : memref<i32>
  scf.yield %n : memref<i32> }
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
func.func @tgt_stack_of_a_trip(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %z = memref.alloc() : memref<i32>
  %m = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %z) -> memref<i32> {
  %n = memref.alloca() : memref<i32>
  memref.store %x, %n[] : memref<i32>
  scf.yield %n : memref<i32> }
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

func.func @src_size_on_another_path(%n: index) -> index {
  %c8 = arith.constant 8 : index
  %small = arith.cmpi ult, %n, %c8 : index
  scf.if %small {
  %e = memref.alloc(%n,%n,%n,%n) : memref<?x?x?x?xi32>
  memref.dealloc %e : memref<?x?x?x?xi32> }
  return %n : index
}
func.func @tgt_size_on_another_path(%n: index) -> index {
  %c8 = arith.constant 8 : index
  %small = arith.cmpi ult, %n, %c8 : index
  scf.if %small {
  %e = memref.alloc(%n,%n,%n,%n) : memref<?x?x?x?xi32>
  memref.dealloc %e : memref<?x?x?x?xi32> }
  %b = arith.constant 40000 : index
  %r = arith.minsi %n, %b : index
  return %r : index
}

func.func @src_negative_stride(%m: memref<4xi32, strided<[?], offset: ?>>) -> i1 {
  %c0 = arith.constant 0 : index
  %b, %o, %n, %s = memref.extract_strided_metadata %m : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %r = arith.cmpi slt, %s, %c0 : index
  return %r : i1
}
func.func @tgt_negative_stride(%m: memref<4xi32, strided<[?], offset: ?>>) -> i1 {
  %f = arith.constant false
  return %f : i1
}

func.func @src_offset_of_a_tensor(%t: tensor<4xi32>) -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
}
func.func @tgt_offset_of_a_tensor(%t: tensor<4xi32>) -> index {
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %b, %o, %n, %s = memref.extract_strided_metadata %m : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %o : index
}
