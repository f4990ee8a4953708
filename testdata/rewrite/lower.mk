PASSES := -convert-scf-to-cf -convert-to-llvm -reconcile-unrealized-casts

loop.ll: lowered.mlir
	mlir-translate --mlir-to-llvmir $< -o $@

lowered.mlir: loop.mlir
	mlir-opt $< $(PASSES) -o $@
