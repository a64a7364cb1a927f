// The operations that no signature describes, on types that execution_test.c can pass to lli. One
// that MLIR 22 cannot lower has a function of the same name in executed.ll.
!pair = !spirv.struct<(i8, vector<2xi8>)>

func.func @members(%x: i8, %v: vector<2xi8>) -> (vector<2xi8>, i8) {
  %u = spirv.Undef : !pair
  %s = spirv.CompositeInsert %v, %u[1 : i32] : vector<2xi8> into !pair
  %t = spirv.CompositeInsert %x, %s[0 : i32] : i8 into !pair
  %w = spirv.CompositeExtract %t[1 : i32] : !pair
  %y = spirv.CompositeExtract %t[0 : i32] : !pair
  %z = spirv.CompositeExtract %w[1 : i32] : vector<2xi8>
  %r = spirv.CompositeInsert %y, %w[1 : i32] : i8 into vector<2xi8>
  return %r, %z : vector<2xi8>, i8
}

func.func @construct(%x: i8, %v: vector<2xi8>) -> vector<3xi8> {
  %r = spirv.CompositeConstruct %v, %x : (vector<2xi8>, i8) -> vector<3xi8>
  return %r : vector<3xi8>
}

func.func @shuffle(%a: vector<2xi16>, %b: vector<3xi16>) -> vector<3xi16> {
  %r = spirv.VectorShuffle [4 : i32, 1 : i32, 2 : i32] %a, %b : vector<2xi16>, vector<3xi16> -> vector<3xi16>
  return %r : vector<3xi16>
}

func.func @extract_dynamic(%v: vector<4xi8>, %i: i8) -> i8 {
  %r = spirv.VectorExtractDynamic %v[%i] : vector<4xi8>, i8
  return %r : i8
}

func.func @insert_dynamic(%v: vector<4xi8>, %x: i8, %i: i16) -> vector<4xi8> {
  %r = spirv.VectorInsertDynamic %x, %v[%i] : vector<4xi8>, i16
  return %r : vector<4xi8>
}

func.func @dots(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<3xi32> {
  %u = spirv.UDot %a, %b : vector<4xi8> -> i32
  %s = spirv.SDot %a, %b : vector<4xi8> -> i32
  %x = spirv.Bitcast %a : vector<4xi8> to i32
  %y = spirv.Bitcast %b : vector<4xi8> to i32
  %m = spirv.SUDot %x, %y, <PackedVectorFormat4x8Bit> : i32 -> i32
  %r = spirv.CompositeConstruct %u, %s, %m : (i32, i32, i32) -> vector<3xi32>
  return %r : vector<3xi32>
}

func.func @saturating_dots(%a: vector<4xi8>, %b: vector<4xi8>, %c: i32) -> vector<3xi32> {
  %u = spirv.UDotAccSat %a, %b, %c : vector<4xi8> -> i32
  %s = spirv.SDotAccSat %a, %b, %c : vector<4xi8> -> i32
  %m = spirv.SUDotAccSat %a, %b, %c : vector<4xi8> -> i32
  %r = spirv.CompositeConstruct %u, %s, %m : (i32, i32, i32) -> vector<3xi32>
  return %r : vector<3xi32>
}

func.func @rearrange(%a: vector<12xi8>, %b: vector<2xi8>) -> (vector<4xi8>, vector<12xi8>) {
  %cube = vector.shape_cast %a : vector<12xi8> to vector<2x3x2xi8>
  %turned = vector.transpose %cube, [1, 2, 0] : vector<2x3x2xi8> to vector<3x2x2xi8>
  %slice = vector.extract_strided_slice %turned {offsets = [1, 1], sizes = [2, 1], strides = [1, 1]} : vector<3x2x2xi8> to vector<2x1x2xi8>
  %filled = vector.insert_strided_slice %b, %turned {offsets = [2, 1, 0], strides = [1]} : vector<2xi8> into vector<3x2x2xi8>
  %r = vector.shape_cast %slice : vector<2x1x2xi8> to vector<4xi8>
  %s = vector.shape_cast %filled : vector<3x2x2xi8> to vector<12xi8>
  return %r, %s : vector<4xi8>, vector<12xi8>
}

func.func @weave(%a: vector<4xi8>, %b: vector<2xi8>) -> (vector<4xi8>, vector<2xi8>) {
  %even, %odd = vector.deinterleave %a : vector<4xi8> -> vector<2xi8>
  %woven = vector.interleave %odd, %b : vector<2xi8> -> vector<4xi8>
  %x:2 = vector.to_elements %even : vector<2xi8>
  %swapped = vector.from_elements %x#1, %x#0 : vector<2xi8>
  return %woven, %swapped : vector<4xi8>, vector<2xi8>
}

func.func @rows(%a: vector<4xi8>, %b: vector<2xi8>) -> vector<6xi8> {
  %square = vector.shape_cast %a : vector<4xi8> to vector<2x2xi8>
  %row = vector.broadcast %b : vector<2xi8> to vector<1x2xi8>
  %picked = vector.shuffle %square, %row [2, 1, 0] : vector<2x2xi8>, vector<1x2xi8>
  %x = vector.extract %picked[1, 0] : i8 from vector<3x2xi8>
  %changed = vector.insert %x, %picked[0, 1] : i8 into vector<3x2xi8>
  %r = vector.shape_cast %changed : vector<3x2xi8> to vector<6xi8>
  return %r : vector<6xi8>
}

func.func @masks(%m: i8, %n: i8) -> (vector<6xi1>, vector<6xi1>) {
  %i = arith.index_cast %m : i8 to index
  %j = arith.index_cast %n : i8 to index
  %a = vector.create_mask %i, %j : vector<2x3xi1>
  %b = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = vector.shape_cast %a : vector<2x3xi1> to vector<6xi1>
  %s = vector.shape_cast %b : vector<2x3xi1> to vector<6xi1>
  return %r, %s : vector<6xi1>, vector<6xi1>
}

func.func @products(%a: vector<2xi8>, %b: vector<3xi8>) -> (vector<3xi8>, i8) {
  %p = vector.outerproduct %a, %b : vector<2xi8>, vector<3xi8>
  %wide = vector.broadcast %b : vector<3xi8> to vector<2x3xi8>
  %q = vector.outerproduct %a, %b, %wide {kind = #vector.kind<maxsi>} : vector<2xi8>, vector<3xi8>
  %columns = vector.multi_reduction <xor>, %q, %b [0] : vector<2x3xi8> to vector<3xi8>
  %sums = vector.multi_reduction <add>, %p, %a [1] : vector<2x3xi8> to vector<2xi8>
  %least = vector.reduction <minui>, %sums : vector<2xi8> into i8
  return %columns, %least : vector<3xi8>, i8
}

func.func @float_totals(%v: vector<3xf32>, %x: f32) -> (f32, f32) {
  %sum = vector.reduction <add>, %v, %x : vector<3xf32> into f32
  %most = vector.reduction <maximumf>, %v : vector<3xf32> into f32
  return %sum, %most : f32, f32
}

func.func @split(%x: i16, %n: i8) -> (index, index) {
  %i = arith.index_cast %x : i16 to index
  %b = arith.index_cast %n : i8 to index
  %r:3 = affine.delinearize_index %i into (%b, 3) : index, index, index
  %joined = affine.linearize_index [%r#2, %r#0, %r#1] by (7, %b) : index
  %mapped = affine.apply affine_map<(d)[s] -> (d ceildiv 5 + d mod s)>(%i)[%b]
  return %joined, %mapped : index, index
}

func.func @regions(%x: i8, %y: i8) -> (i8, i8) {
  %i = arith.index_cast %x : i8 to index
  %r = scf.index_switch %i -> i8
  case 2 { scf.yield %y : i8 }
  case -1 { scf.yield %x : i8 }
  default {
    %inner = scf.execute_region -> i8 {
      %c = arith.cmpi slt, %x, %y : i8
      cf.cond_br %c, ^less, ^other
    ^less:
      %d = arith.subi %y, %x : i8
      scf.yield %d : i8
    ^other:
      scf.yield %y : i8
    }
    scf.yield %inner : i8
  }
  %step = arith.constant 50 : i8
  %sum = scf.for unsigned %k = %x to %y step %step iter_args(%t = %r) -> i8 : i8 {
    %u = arith.addi %t, %k : i8
    scf.yield %u : i8
  }
  return %r, %sum : i8, i8
}

func.func @scaled(%v: vector<2xf32>, %x: f32) -> vector<2xf32> {
  %r = spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f32) -> vector<2xf32>
  return %r : vector<2xf32>
}
