// Its schedule leaves copies of strided tiles in a parallel loop.
module attributes {transform.with_named_sequence} {
func.func @forward(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<10x14xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<10x14xf32>) -> tensor<10x14xf32>
  %m = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%f : tensor<10x14xf32>) -> tensor<10x14xf32>
  %r = linalg.add ins(%m, %c : tensor<10x14xf32>, tensor<10x14xf32>) outs(%e : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %m = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
  %a = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
%t, %l = transform.structured.tile_using_forall %a tile_sizes [4,4] : (!transform.any_op) -> (!transform.any_op,!transform.any_op)
%f, %l2 = transform.structured.fuse_into_containing_op %m into %l : (!transform.any_op,!transform.any_op) -> (!transform.any_op,!transform.any_op)
  transform.yield
}}
