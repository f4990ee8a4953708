// State in globals. One stored tensor is used again, the other is an argument, and a load is used
// after the store to its global.
ml_program.global private mutable @last(dense<0.5> : tensor<4xf32>) : tensor<4xf32>
ml_program.global private mutable @sum(dense<1.0> : tensor<4xf32>) : tensor<4xf32>
func.func @step(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %old = ml_program.global_load @sum : tensor<4xf32>
  %new = arith.addf %old, %x : tensor<4xf32>
  ml_program.global_store @sum = %new : tensor<4xf32>
  ml_program.global_store @last = %x : tensor<4xf32>
  %sum = ml_program.global_load @sum : tensor<4xf32>
  %last = ml_program.global_load @last : tensor<4xf32>
  return %old, %new, %sum, %last : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
