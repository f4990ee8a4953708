PASSES=(
  # loops first
  --convert-scf-to-cf # needs no affine
  --lower-affine
  --cse # last
)
mlir-opt ../loop.mlir "${PASSES[@]}"
