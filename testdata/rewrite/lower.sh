#!/bin/sh
set -e
mlir-opt loop.mlir \
  --convert-scf-to-cf \
  --lower-affine \
  --convert-to-llvm \
  | mlir-translate --mlir-to-llvmir -o loop.ll # for llc
