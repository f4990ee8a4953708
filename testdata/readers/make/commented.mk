PASSES := --convert-scf-to-cf # needs no affine
PASSES += --lower-affine # makes scf
PASSES += --cse # last
all: ../loop.mlir
	mlir-opt $< $(PASSES)
