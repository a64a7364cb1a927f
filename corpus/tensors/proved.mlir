// Each pair here is `proved`. The verdicts are model-labelled.
#id2 = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
func.func private @outside(tensor<?xi32>) -> tensor<?xi32>

func.func @src_placeholder(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %y = arith.addi %x, %z : i32
  %a = "test.op"(%y) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}
func.func @tgt_placeholder(%x: i32) -> i32 {
  %a = "test.op"(%x) {k = 1} : (i32) -> i32
  %b = "test.op"(%a) : (i32) -> i32
  "use"() : () -> ()
  return %b : i32
}

func.func @src_placeholder_branch(%c: i1, %x: i32) {
  %t = arith.constant true
  %n = arith.xori %c, %t : i1
  scf.if %n {
    "test.a"(%x) : (i32) -> ()
  } else {
    "test.b"(%x) : (i32) -> ()
  }
  return
}
func.func @tgt_placeholder_branch(%c: i1, %x: i32) {
  scf.if %c {
    "test.b"(%x) : (i32) -> ()
  } else {
    "test.a"(%x) : (i32) -> ()
  }
  return
}

func.func @src_placeholder_reads(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %d[%c0] : memref<?xi32>
  return %r : i32
}
func.func @tgt_placeholder_reads(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi32>
  %d = memref.cast %m : memref<2xi32> to memref<?xi32>
  memref.store %x, %d[%c0] : memref<?xi32>
  "test.use"(%d) : (memref<?xi32>) -> ()
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

func.func @src_call(%t: tensor<?xi32>) -> tensor<?xi32> {
  %u = tensor.cast %t : tensor<?xi32> to tensor<?xi32>
  %r = call @outside(%u) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_call(%t: tensor<?xi32>) -> tensor<?xi32> {
  %u = arith.addi %t, %t : tensor<?xi32>
  %r = call @outside(%t) : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_exact_cases(%x: f32) -> (f32, f32) {
  %z = arith.constant 0.0 : f32
  %e = math.exp %z : f32
  %p = math.powf %x, %z : f32
  return %e, %p : f32, f32
}
func.func @tgt_exact_cases(%x: f32) -> (f32, f32) {
  %o = arith.constant 1.0 : f32
  return %o, %o : f32, f32
}

func.func @src_slice_of_insert(%t: tensor<?x8xf32>, %s: tensor<2x4xf32>, %i: index) -> tensor<2x2xf32> {
  %a = tensor.insert_slice %s into %t[%i, 1] [2, 4] [1, 2] : tensor<2x4xf32> into tensor<?x8xf32>
  %b = tensor.extract_slice %a[%i, 3] [2, 2] [1, 4] : tensor<?x8xf32> to tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}
func.func @tgt_slice_of_insert(%t: tensor<?x8xf32>, %s: tensor<2x4xf32>, %i: index) -> tensor<2x2xf32> {
  %b = tensor.extract_slice %s[0, 1] [2, 2] [1, 2] : tensor<2x4xf32> to tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}

func.func @src_reshape(%t: tensor<300x400xi8>, %i: index, %j: index) -> i8 {
  %r = tensor.extract %t[%i, %j] : tensor<300x400xi8>
  return %r : i8
}
func.func @tgt_reshape(%t: tensor<300x400xi8>, %i: index, %j: index) -> i8 {
  %f = tensor.collapse_shape %t [[0, 1]] : tensor<300x400xi8> into tensor<120000xi8>
  %w = arith.constant 400 : index
  %a = arith.muli %i, %w : index
  %k = arith.addi %a, %j : index
  %r = tensor.extract %f[%k] : tensor<120000xi8>
  return %r : i8
}

func.func @src_pad(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt_pad(%t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %m = arith.addi %n, %c3 : index
  %s = tensor.splat %v[%m] : tensor<?xi32>
  %r = tensor.insert_slice %t into %s[2] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @src_transpose(%t: tensor<1024x1024xf32>, %o: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.transpose ins(%t : tensor<1024x1024xf32>) outs(%o : tensor<1024x1024xf32>) permutation = [1, 0]
  return %r : tensor<1024x1024xf32>
}
func.func @tgt_transpose(%t: tensor<1024x1024xf32>, %o: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %r = linalg.generic {indexing_maps = [#id2, #swap], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<1024x1024xf32>) outs(%o : tensor<1024x1024xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}

func.func @src_row_sums(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.reduce { arith.addi } ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) dimensions = [1]
  return %r : tensor<?xi8>
}
func.func @tgt_row_sums(%t: tensor<?x?xi8>, %o: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.generic {indexing_maps = [#id2, #row], iterator_types = ["parallel", "reduction"]}
      ins(%t : tensor<?x?xi8>) outs(%o : tensor<?xi8>) {
  ^bb0(%a: i8, %b: i8):
    %s = arith.addi %a, %b : i8
    linalg.yield %s : i8
  } -> tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @src_tiles(%t: tensor<64xi32>) -> tensor<64xi32> {
  %r = arith.muli %t, %t : tensor<64xi32>
  return %r : tensor<64xi32>
}
func.func @tgt_tiles(%t: tensor<64xi32>) -> tensor<64xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %end = arith.constant 64 : index
  %r = scf.for %i = %c0 to %end step %c8 iter_args(%o = %t) -> tensor<64xi32> {
    %s = tensor.extract_slice %o[%i] [8] [1] : tensor<64xi32> to tensor<8xi32>
    %p = arith.muli %s, %s : tensor<8xi32>
    %n = tensor.insert_slice %p into %o[%i] [8] [1] : tensor<8xi32> into tensor<64xi32>
    scf.yield %n : tensor<64xi32>
  }
  return %r : tensor<64xi32>
}

func.func @src_bufferized(%t: tensor<?xi32>, %v: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %v into %t[%i] : tensor<?xi32>
  %r = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %r : tensor<?xi32>, i32
}
func.func @tgt_bufferized(%t: memref<?xi32>, %v: i32, %i: index) -> (memref<?xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %t, %c0 : memref<?xi32>
  %u = memref.alloc(%n) : memref<?xi32>
  memref.copy %t, %u : memref<?xi32> to memref<?xi32>
  memref.store %v, %u[%i] : memref<?xi32>
  %r = memref.load %t[%i] : memref<?xi32>
  return %u, %r : memref<?xi32>, i32
}

func.func @src_interchange(%m: memref<100x100xi32>) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to 100 {
      %a = affine.load %m[%i, %j] : memref<100x100xi32>
      %b = arith.addi %a, %a : i32
      affine.store %b, %m[%i, %j] : memref<100x100xi32>
    }
  }
  return
}
func.func @tgt_interchange(%m: memref<100x100xi32>) {
  affine.parallel (%j, %i) = (0, 0) to (100, 100) {
    %a = affine.load %m[%i, %j] : memref<100x100xi32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %m[%i, %j] : memref<100x100xi32>
  }
  return
}

func.func @src_transfer(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %t[%i], %p : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @tgt_transfer(%t: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %k = arith.subi %n, %i : index
  %m = vector.create_mask %k : vector<4xi1>
  %r = vector.transfer_read %t[%i], %p, %m : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
