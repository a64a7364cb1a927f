func.func @f(%m: memref<4xi32>, %n: index, %v: vector<2x3xi32>) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = vector.extract %v[1, 2] : i32 from vector<2x3xi32>
  %end = affine.min affine_map<(d0) -> (d0 ceildiv 2, 4)>(%n)
  %s = scf.for %i = %zero to %end step %one iter_args(%a = %start) -> i32 {
    %x = memref.load %m[%i] : memref<4xi32>
    %y = arith.addi %a, %x overflow<nsw> : i32
    scf.yield %y : i32
  }
  %t = spirv.UMod %s, %start : i32
  return %t : i32
}
