func.func @count(%t: tensor<4xi32>, %n: i32, %i: index) -> tensor<4xi32> {
  %r = scf.while (%u = %t) : (tensor<4xi32>) -> tensor<4xi32> {
    %x = tensor.extract %u[%i] : tensor<4xi32>
    %more = arith.cmpi slt, %x, %n : i32
    scf.condition(%more) %u : tensor<4xi32>
  } do {
  ^bb0(%u: tensor<4xi32>):
    %v = tensor.insert %n into %u[%i] : tensor<4xi32>
    scf.yield %v : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
