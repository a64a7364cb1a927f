// Each function is run by foldcheck and by mlir-runner, on tensors that count up from 1.
!m = tensor<4x6xi32>
#id = affine_map<(i, j) -> (i, j)>

func.func @slices(%a: !m) -> !m {
  %s = tensor.extract_slice %a[1, 1] [1, 3] [1, 2] : !m to tensor<3xi32>
  %r = tensor.insert_slice %s into %a[1, 4] [3, 1] [1, 1] : tensor<3xi32> into !m
  return %r : !m
}
func.func @reshapes(%a: !m) -> tensor<2x12xi32> {
  %e = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 2, 6] : !m into tensor<2x2x6xi32>
  %c = tensor.collapse_shape %e [[0], [1, 2]] : tensor<2x2x6xi32> into tensor<2x12xi32>
  return %c : tensor<2x12xi32>
}
func.func @reshape(%a: !m) -> tensor<3x8xi32> {
  %shape = arith.constant dense<[3, 8]> : tensor<2xindex>
  %r = tensor.reshape %a(%shape) : (!m, tensor<2xindex>) -> tensor<3x8xi32>
  return %r : tensor<3x8xi32>
}
func.func @pad(%a: tensor<2x2xi32>) -> tensor<4x5xi32> {
  %r = tensor.pad %a low[0, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    %k = arith.subi %i, %j : index
    %v = arith.index_cast %k : index to i32
    tensor.yield %v : i32
  } : tensor<2x2xi32> to tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}
func.func @concat(%a: tensor<2x1xi32>, %b: tensor<2x3xi32>) -> tensor<2x4xi32> {
  %c = tensor.concat dim(1) %a, %b : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x4xi32>
  %k = arith.constant dense<[[1, 2, 2, 2], [-5, 0, 0, 7]]> : tensor<2x4xi32>
  %r = arith.muli %c, %k : tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
func.func @generic(%a: !m, %o: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (3 - j, i * 2 + j)>, #id],
                       iterator_types = ["parallel", "parallel"]} ins(%a : !m) outs(%o : tensor<3x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    %j = linalg.index 1 : index
    %k = arith.index_cast %j : index to i32
    %p = arith.shli %x, %k : i32
    %s = arith.subi %p, %y : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
func.func @matmul(%a: tensor<2x4xi32>, %b: !m, %c: tensor<2x6xi32>) -> tensor<2x6xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x4xi32>, !m) outs(%c : tensor<2x6xi32>) -> tensor<2x6xi32>
  return %r : tensor<2x6xi32>
}
func.func @convolution(%a: tensor<1x7x2xi32>, %k: tensor<2x2x2xi32>, %o: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %k : tensor<1x7x2xi32>, tensor<2x2x2xi32>) outs(%o : tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}
func.func @pooling(%a: tensor<1x6x2xi32>, %k: tensor<3xi32>, %o: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %r = linalg.pooling_nwc_max {strides = dense<3> : tensor<1xi64>}
      ins(%a, %k : tensor<1x6x2xi32>, tensor<3xi32>) outs(%o : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
func.func @transpose(%a: tensor<2x3xi32>, %o: tensor<2x2x3xi32>, %p: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %b = linalg.broadcast ins(%a : tensor<2x3xi32>) outs(%o : tensor<2x2x3xi32>) dimensions = [1]
  %r = linalg.transpose ins(%b : tensor<2x2x3xi32>) outs(%p : tensor<2x3x2xi32>) permutation = [1, 2, 0]
  return %r : tensor<2x3x2xi32>
}
func.func @reduce(%a: !m, %o: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.reduce { arith.muli } ins(%a : !m) outs(%o : tensor<6xi32>) dimensions = [0]
  return %r : tensor<6xi32>
}
func.func @pack(%a: tensor<3x4xi32>, %o: tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32> {
  %p = arith.constant -1 : i32
  %r = linalg.pack %a padding_value(%p : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2]
      into %o : tensor<3x4xi32> -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}
func.func @unpack(%a: tensor<2x2x3xi32>, %o: tensor<5x2xi32>) -> tensor<5x2xi32> {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [3]
      into %o : tensor<2x2x3xi32> -> tensor<5x2xi32>
  return %r : tensor<5x2xi32>
}
func.func @forall(%a: !m, %b: !m) -> !m {
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %b) -> !m {
    %s = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : !m to tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i, 3] [1, 3] [1, 1] : tensor<3xi32> into !m
    }
  }
  return %r : !m
}
func.func @transfers(%a: !m) -> !m {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %p = arith.constant -1 : i32
  %mask = vector.constant_mask [2, 2] : vector<2x3xi1>
  %v = vector.transfer_read %a[%c3, %c1], %p, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : !m, vector<3x2xi32>
  %r = vector.transfer_write %v, %a[%c1, %c3] : vector<3x2xi32>, !m
  return %r : !m
}
func.func @contract(%a: !m) -> !m {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i32
  %x = vector.transfer_read %a[%c0, %c0], %p : !m, vector<2x3xi32>
  %y = vector.transfer_read %a[%c0, %c0], %p : !m, vector<4x3xi32>
  %z = vector.transfer_read %a[%c0, %c0], %p : !m, vector<2x4xi32>
  %v = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
                        iterator_types = ["parallel", "parallel", "reduction"]} %x, %y, %z
      : vector<2x3xi32>, vector<4x3xi32> into vector<2x4xi32>
  %r = vector.transfer_write %v, %a[%c0, %c0] : vector<2x4xi32>, !m
  return %r : !m
}
func.func @views(%a: !m) -> !m {
  %from = bufferization.to_buffer %a read_only : !m to memref<4x6xi32>
  %m = memref.alloc() : memref<4x6xi32>
  memref.copy %from, %m : memref<4x6xi32> to memref<4x6xi32>
  %s = memref.subview %m[1, 0] [2, 3] [2, 2] : memref<4x6xi32> to memref<2x3xi32, strided<[12, 2], offset: 6>>
  %t = memref.transpose %s (i, j) -> (j, i) : memref<2x3xi32, strided<[12, 2], offset: 6>> to memref<3x2xi32, strided<[2, 12], offset: 6>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xi32> into memref<24xi32>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to min affine_map<(i) -> (i + 1, 2)>(%i) {
      affine.if affine_set<(i, j) : (i + j - 1 >= 0)>(%i, %j) {
        %v = affine.load %flat[(%i * 7 - %j * 9) mod 24] : memref<24xi32>
        affine.store %v, %t[%i, %j] : memref<3x2xi32, strided<[2, 12], offset: 6>>
      }
    }
  }
  %r = bufferization.to_tensor %m restrict : memref<4x6xi32> to !m
  return %r : !m
}
func.func @parallel(%a: !m) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %start = arith.constant 100 : i32
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c6) step (%c2, %c3) init (%start) -> i32 {
    %v = tensor.extract %a[%i, %j] : !m
    scf.reduce(%v : i32) {
    ^bb0(%x: i32, %y: i32):
      %s = arith.addi %x, %y : i32
      scf.reduce.return %s : i32
    }
  }
  %r = tensor.from_elements %sum : tensor<1xi32>
  return %r : tensor<1xi32>
}
