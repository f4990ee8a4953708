execute_process(
  COMMAND "${MLIR_OPT_EXECUTABLE}" ../loop.mlir --lower-affine --cse
  COMMAND "${MLIR_OPT_EXECUTABLE}" --symbol-dce
  OUTPUT_FILE lowered.mlir)
