module {
  func.func @f(%arg0: i1) -> (f32, i1, i1) {
    %false = arith.constant false
    %true = arith.constant true
    %cst = arith.constant 0.000000e+00 : f32
    cf.cond_br %false, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.cond_br %true, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    cf.cond_br %arg0, ^bb6, ^bb5
  ^bb5:  // pred: ^bb4
    cf.br ^bb6
  ^bb6:  // 2 preds: ^bb4, ^bb5
    cf.cond_br %arg0, ^bb7, ^bb7
  ^bb7:  // 2 preds: ^bb6, ^bb6
    cf.br ^bb8
  ^bb8:  // pred: ^bb7
    return %cst, %false, %true : f32, i1, i1
  }
}
