// Operations, attributes and types with no semantics, among some that have them.
#each = affine_map<(i) -> (i)>

func.func @unregistered(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  %a, %b = "mine.split"(%twice) {"odd name" = "a b", width = 3 : i8} : (i32) -> (i32, !mine.token<3>)
  %r = "mine.scope"(%b) ({}, {
  ^bb0(%y: i32):
    %z = arith.muli %y, %a {mine.hint} : i32
    "mine.give"(%z) : (i32) -> ()
  }) : (!mine.token<3>) -> i32
  return %r : i32
}

func.func @tensors(%t: tensor<4xf32, "packed">) -> tensor<4xf32, "packed"> {
  %ones = arith.constant dense<1.0> : tensor<4xf32, "packed">
  %sum = arith.addf %t, %ones fastmath<nnan> : tensor<4xf32, "packed">
  %r = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]} ins(%sum : tensor<4xf32, "packed">) outs(%t : tensor<4xf32, "packed">) {
  ^bb0(%in: f32, %out: f32):
    %p = arith.mulf %in, %out : f32
    linalg.yield %p : f32
  } -> tensor<4xf32, "packed">
  return %r : tensor<4xf32, "packed">
}
