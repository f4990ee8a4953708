func.func @exp(%x: tensor<8x16xf32>, %y: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %all = scf.forall (%i) in (8) shared_outs(%out = %y) -> tensor<8x16xf32> {
    %in = tensor.extract_slice %x[%i, 0] [1, 16] [1, 1] : tensor<8x16xf32> to tensor<16xf32>
    %old = tensor.extract_slice %out[%i, 0] [1, 16] [1, 1] : tensor<8x16xf32> to tensor<16xf32>
    %row = linalg.exp ins(%in : tensor<16xf32>) outs(%old : tensor<16xf32>) -> tensor<16xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 16] [1, 1] : tensor<16xf32> into tensor<8x16xf32>
    }
  }
  return %all : tensor<8x16xf32>
}
