func.func @count(%values: tensor<?xf32>) -> index {
  %shape = shape.shape_of %values : tensor<?xf32> -> tensor<1xindex>
  %fits = shape.cstr_broadcastable %shape, %shape : tensor<1xindex>, tensor<1xindex>
  %result = shape.assuming %fits -> index {
    %count = shape.num_elements %shape : tensor<1xindex> -> index
    shape.assuming_yield %count : index
  }
  return %result : index
}
