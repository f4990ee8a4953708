#!/bin/sh
set -e
mlir-opt ../loop.mlir --lower-affine \
  | mlir-opt --convert-scf-to-cf \
  | mlir-opt -pass-pipeline='builtin.module(func.func(cse),convert-to-llvm)' \
  | mlir-translate --mlir-to-llvmir > out.ll
