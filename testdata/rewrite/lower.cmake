execute_process(
  COMMAND mlir-opt loop.mlir --convert-scf-to-cf
  COMMAND mlir-opt --lower-affine --convert-to-llvm "--canonicalize=top-down=false max-iteration=2"
  COMMAND mlir-translate --mlir-to-llvmir -o loop.ll
  COMMAND_ERROR_IS_FATAL ANY)
