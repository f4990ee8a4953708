set(LOOPS --lower-affine --convert-scf-to-cf)
list(APPEND LOOPS --cse) # COMMAND mlir-opt --in-a-comment
add_custom_command(
  OUTPUT loop.ll
  COMMAND $<TARGET_FILE:mlir-opt> ${CMAKE_CURRENT_SOURCE_DIR}/../loop.mlir
          ${LOOPS}
          -o ${CMAKE_CURRENT_BINARY_DIR}/step.mlir
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-opt ${CMAKE_CURRENT_BINARY_DIR}/step.mlir
          "--pass-pipeline=builtin.module(convert-to-llvm,reconcile-unrealized-casts)" |
          mlir-translate --mlir-to-llvmir -o loop.ll
  DEPENDS mlir-opt
  COMMENT "Lowering with mlir-opt --all"
  VERBATIM)
