// What has no signature in the table of operations, and is in MLIR 16, 19 and 22 alike.
!pair = !spirv.struct<(i32, vector<2xi32>)>

func.func @composites(%x: i32, %v: vector<2xi32>, %a: !spirv.array<2 x !pair>) -> (vector<3xi32>, vector<4xi32>, !spirv.array<2 x !pair>) {
  %s = spirv.CompositeConstruct %x, %v : (i32, vector<2xi32>) -> !pair
  %lane = spirv.CompositeExtract %s[1 : i32, 0 : i32] : !pair
  %b = spirv.CompositeInsert %lane, %a[1 : i32, 0 : i32] : i32 into !spirv.array<2 x !pair>
  %u = spirv.Undef : vector<2xi32>
  %m = spirv.VectorShuffle [3 : i32, 0xffffffff : i32, 0 : i32] %v, %u : vector<2xi32>, vector<2xi32> -> vector<3xi32>
  %w = spirv.CompositeConstruct %x, %v, %x : (i32, vector<2xi32>, i32) -> vector<4xi32>
  return %m, %w, %b : vector<3xi32>, vector<4xi32>, !spirv.array<2 x !pair>
}

func.func @"odd name\22"() -> (ui8, vector<2xi1>, i128, vector<2xi65>, vector<3xf32>, f16, f64, vector<2x2xi3>) {
  %a = spirv.Constant 255 : ui8
  %b = spirv.Constant dense<[true, false]> : vector<2xi1>
  %c = arith.constant 18446744073709551621 : i128
  %d = arith.constant dense<[-1, 9223372036854775809]> : vector<2xi65>
  %e = arith.constant dense<[0x7FA00000, -0.0, 1.0e+20]> : vector<3xf32>
  %f = arith.constant 1.5 : f16
  %g = arith.constant 100000.0 : f64
  %h = arith.constant dense<[[1, -2], [3, -4]]> : vector<2x2xi3>
  return %a, %b, %c, %d, %e, %f, %g, %h : ui8, vector<2xi1>, i128, vector<2xi65>, vector<3xf32>, f16, f64, vector<2x2xi3>
}

spirv.module Logical GLSL450 {
  spirv.func @branches(%c: i1, %x: i32) -> i32 "None" {
    %y = spirv.IAdd %x, %x {no_signed_wrap} : i32
    spirv.BranchConditional %c, ^join(%y : i32), ^other
  ^other:
    spirv.Branch ^join(%x : i32)
  ^join(%r: i32):
    spirv.ReturnValue %r : i32
  }
}

func.func private @outside(i8) -> (i8, i1)

func.func @accesses(%m: memref<?x3xf32, strided<[?, -2], offset: 7>, 1>, %cell: memref<f32>, %i: index) {
  %n = memref.dim %m, %i : memref<?x3xf32, strided<[?, -2], offset: 7>, 1>
  %x = memref.load %m[%n, %i] : memref<?x3xf32, strided<[?, -2], offset: 7>, 1>
  memref.store %x, %cell[] : memref<f32>
  return
}

func.func @cases(%x: i8) -> i8 {
  %one, %ignored = func.call @outside(%x) : (i8) -> (i8, i1)
  cf.switch %x : i8, [default: ^done(%x : i8), -3: ^done(%one : i8), 5: ^more]
^more:
  %c = arith.cmpi ult, %x, %one : i8
  cf.cond_br %c, ^more, ^done(%one : i8)
^done(%r: i8):
  return %r : i8
}
