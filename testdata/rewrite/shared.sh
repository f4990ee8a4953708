PASSES="--lower-affine --convert-to-llvm"
mlir-opt loop.mlir $PASSES | mlir-translate --mlir-to-llvmir
mlir-opt $PASSES --cse <"$1"
