func.func @f(%v0: i1) -> (f32, i1, i1) {
  %v1 = arith.constant false
  %v2 = arith.constant false
  %v3 = arith.constant true
  %v5 = arith.constant 0.0 : f32
  %v6 = arith.constant 0.0 : f32
  %v8 = arith.constant false
  %v9 = arith.constant false
  %v11 = arith.constant false
  %v12 = arith.constant true
  cf.cond_br %v1, ^bb2(%v2 : i1), ^bb1
^bb1:
  cf.br ^bb2(%v3 : i1)
^bb2(%v4: i1):
  cf.cond_br %v4, ^bb3, ^bb4(%v5 : f32)
^bb3:
  cf.br ^bb4(%v6 : f32)
^bb4(%v7: f32):
  cf.cond_br %v0, ^bb6(%v8 : i1), ^bb5
^bb5:
  cf.br ^bb6(%v9 : i1)
^bb6(%v10: i1):
  cf.cond_br %v0, ^bb7, ^bb8
^bb7:
  cf.br ^bb9(%v11 : i1)
^bb8:
  cf.br ^bb9(%v12 : i1)
^bb9(%v13: i1):
  func.return %v7, %v10, %v13 : f32, i1, i1
}
