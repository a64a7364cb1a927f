// Each pair here is `unknown`. The verdicts are model-labelled.

func.func @src_other_function(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
func.func @tgt_other_function(%x: f32) -> f32 {
  %r = math.exp2 %x : f32
  return %r : f32
}

func.func @src_reordered_floats(%t: tensor<3xf32>, %o: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%t : tensor<3xf32>) outs(%o : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
func.func @tgt_reordered_floats(%t: tensor<3xf32>, %o: tensor<f32>) -> tensor<f32> {
  %z = tensor.extract %o[] : tensor<f32>
  %i0 = arith.constant 0 : index
  %x0 = tensor.extract %t[%i0] : tensor<3xf32>
  %i1 = arith.constant 1 : index
  %x1 = tensor.extract %t[%i1] : tensor<3xf32>
  %i2 = arith.constant 2 : index
  %x2 = tensor.extract %t[%i2] : tensor<3xf32>
  %a = arith.addf %x0, %x1 : f32
  %b = arith.addf %x2, %z : f32
  %c = arith.addf %a, %b : f32
  %r = tensor.from_elements %c : tensor<f32>
  return %r : tensor<f32>
}

func.func @src_view_out_of_a_branch(%m: memref<4xi8>, %at: index, %c: i1, %x: i8) {
  scf.if %c {
    %v = memref.subview %m[%at] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
    linalg.fill ins(%x : i8) outs(%v : memref<2xi8, strided<[1], offset: ?>>)
  }
  return
}
func.func @tgt_view_out_of_a_branch(%m: memref<4xi8>, %at: index, %c: i1, %x: i8) {
  %v = memref.subview %m[%at] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  scf.if %c {
    linalg.fill ins(%x : i8) outs(%v : memref<2xi8, strided<[1], offset: ?>>)
  }
  return
}

func.func @src_slice_of_any_stride(%t: tensor<4xi8>, %by: index, %x: i8) -> i8 {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %s = tensor.extract_slice %t[0] [2] [%by] : tensor<4xi8> to tensor<2xi8>
  %u = tensor.insert %x into %s[%z] : tensor<2xi8>
  %r = tensor.extract %u[%one] : tensor<2xi8>
  return %r : i8
}
func.func @tgt_slice_of_any_stride(%m: memref<4xi8>, %by: index, %x: i8) -> i8 {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %s = memref.subview %m[0] [2] [%by] : memref<4xi8> to memref<2xi8, strided<[?]>>
  memref.store %x, %s[%z] : memref<2xi8, strided<[?]>>
  %r = memref.load %s[%one] : memref<2xi8, strided<[?]>>
  return %r : i8
}

func.func @src_one_frozen_value() -> tensor<2xi32> {
  %p = ub.poison : i32
  %f = llvm.freeze %p : i32
  %t = tensor.splat %f : tensor<2xi32>
  return %t : tensor<2xi32>
}
func.func @tgt_one_frozen_value() -> tensor<2xi32> {
  %t = arith.constant dense<[1,2]> : tensor<2xi32>
  return %t : tensor<2xi32>
}

func.func @src_store_after_to_tensor(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return
}
func.func @tgt_store_after_to_tensor(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k2 = arith.constant 2 : i32
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  memref.store %k2, %m[%c0] : memref<4xi32>
  return
}

func.func @src_store_to_a_clone(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v : i32
}
func.func @tgt_store_to_a_clone(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %k = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  memref.store %k1, %k[%c0] : memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v : i32
}

func.func @src_alignment_of_a_result() -> memref<4xi32> {
  %m = memref.alloc() {alignment = 4096} : memref<4xi32>
  return %m : memref<4xi32>
}
func.func @tgt_alignment_of_a_result() -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  return %m : memref<4xi32>
}

func.func @src_result_that_is_read_only(%t: tensor<4xi32>) -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return %m : memref<4xi32>
}
func.func @tgt_result_that_is_read_only(%t: tensor<4xi32>) -> memref<4xi32> {
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  return %m : memref<4xi32>
}

func.func @src_two_slices_in_a_trip(%a: tensor<1xi32>, %b: tensor<1xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (4) shared_outs(%s = %o) -> tensor<4xi32> {
  scf.forall.in_parallel {
  tensor.parallel_insert_slice %b into %s[%i][1][1] : tensor<1xi32> into tensor<4xi32> } }
  return %r : tensor<4xi32>
}
func.func @tgt_two_slices_in_a_trip(%a: tensor<1xi32>, %b: tensor<1xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (4) shared_outs(%s = %o) -> tensor<4xi32> {
  scf.forall.in_parallel { tensor.parallel_insert_slice %a into %s[%i][1][1] : tensor<1xi32> into tensor<4xi32>
  tensor.parallel_insert_slice %b into %s[%i][1][1] : tensor<1xi32> into tensor<4xi32> } }
  return %r : tensor<4xi32>
}

func.func @src_lane_beside_an_overrun(%m: memref<3xi32>) -> i32 {
  %i = arith.constant 0 : index
  %v = vector.load %m[%i] : memref<3xi32>, vector<4xi32>
  %r = vector.extract %v[0] : i32 from vector<4xi32>
  return %r : i32
}
func.func @tgt_lane_beside_an_overrun(%m: memref<3xi32>) -> i32 {
  %r = arith.constant 7 : i32
  return %r : i32
}

func.func @src_widened_to_an_overrun(%m: memref<3xi32>) -> i32 {
  %i = arith.constant 0 : index
  %r = memref.load %m[%i] : memref<3xi32>
  return %r : i32
}
func.func @tgt_widened_to_an_overrun(%m: memref<3xi32>) -> i32 {
  %i = arith.constant 0 : index
  %v = vector.load %m[%i] : memref<3xi32>, vector<4xi32>
  %r = vector.extract %v[0] : i32 from vector<4xi32>
  return %r : i32
}

func.func @src_overwrites_unchanged_tensor(%m: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  return %x : i32
}
func.func @tgt_overwrites_unchanged_tensor(%m: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return %x : i32
}
