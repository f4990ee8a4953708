ifdef DEBUG
EXTRA = --sccp
endif

%.ll: %.llvm.mlir
	mlir-translate --mlir-to-llvmir $< -o $@

%.llvm.mlir: %.mlir
	mlir-opt $< --lower-affine $(EXTRA) --convert-to-llvm -o $@
