// Operations with regions, positions and maps.
func.func @regions(%c: i1, %n: index, %x: i8) -> i8 {
  %zero = index.constant 0
  %one = index.constant 1
  %sum = scf.for %i = %zero to %n step %one iter_args(%so_far = %x) -> (i8) {
    %next = scf.if %c -> (i8) {
      %twice = arith.addi %so_far, %so_far : i8
      scf.yield %twice : i8
    } else {
      scf.yield %x : i8
    }
    scf.yield %next : i8
  }
  scf.for %j = %x to %sum step %x : i8 {
    scf.if %c {
    }
  }
  %last = scf.while (%a = %sum) : (i8) -> i8 {
    %more = arith.cmpi ult, %a, %x : i8
    scf.condition(%more) %a : i8
  } do {
  ^bb0(%b: i8):
    %grown = arith.addi %b, %x : i8
    scf.yield %grown : i8
  }
  return %last : i8
}

func.func @vectors(%v: vector<2x3xi8>, %i: index, %x: i8) -> (i8, vector<2x3xi8>) {
  %row = vector.extract %v[%i] : vector<3xi8> from vector<2x3xi8>
  %w = vector.insert %x, %v[1, %i] : i8 into vector<2x3xi8>
  %pair = vector.from_elements %x, %x : vector<2xi8>
  %mixed = vector.shuffle %row, %pair [4, -1, 0] : vector<3xi8>, vector<2xi8>
  %most = vector.reduction <maxsi>, %mixed, %x : vector<3xi8> into i8
  %p = ub.poison : i8
  %r = arith.addi %most, %p : i8
  return %r, %w : i8, vector<2x3xi8>
}

func.func @masked(%v: vector<2xi8>, %m: vector<2xi1>) -> i8 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  return %r : i8
}

func.func @maps(%x: index, %n: index) -> (index, index) {
  %a = affine.apply affine_map<(d0)[s0] -> (-d0 + s0 floordiv 3)>(%x)[%n]
  %b = affine.min affine_map<()[s0] -> (s0 mod 4, 7)>()[%n]
  return %a, %b : index, index
}
