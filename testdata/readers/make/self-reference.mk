LATE = --cse $(LATE)
TWICE = --canonicalize

all: ../loop.mlir
	mlir-opt $< $(TWICE) --lower-affine $(TWICE) $(LATE)
