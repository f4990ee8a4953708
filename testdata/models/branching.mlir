// One branch gives an argument, and the other a power of integers, which no kernel has an op for.
func.func @forward(%x: tensor<4xi32>, %y: tensor<4xi32>, %raises: i1) -> tensor<4xi32> {
  %chosen = scf.if %raises -> tensor<4xi32> {
    %power = math.ipowi %y, %x : tensor<4xi32>
    scf.yield %power : tensor<4xi32>
  } else {
    scf.yield %x : tensor<4xi32>
  }
  %rest = arith.subi %chosen, %y : tensor<4xi32>
  return %rest : tensor<4xi32>
}
