MLIR_OPT ?= mlir-opt
LOOPS := --lower-affine \
         --convert-scf-to-cf
LOOPS += --cse

out.ll: lowered.mlir
	mlir-translate --mlir-to-llvmir $< -o $@

lowered.mlir: loops.mlir
	@$(MLIR_OPT) $< \
		--convert-to-llvm \
		--reconcile-unrealized-casts -o $@

loops.mlir: ../loop.mlir
	${MLIR_OPT} $< $(LOOPS) > $@

probe:
	-$(MLIR_OPT) --may-fail
