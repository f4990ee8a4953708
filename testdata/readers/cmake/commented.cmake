execute_process(COMMAND mlir-opt ../loop.mlir
  --convert-scf-to-cf # needs no affine
  --lower-affine # makes scf
  --cse) # last
