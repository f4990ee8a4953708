#!/usr/bin/env bash
HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
OPT="${MLIR_OPT:-mlir-opt}"
TIDY="--canonicalize --cse"
PASSES=(
  --lower-affine # before scf goes
  --convert-scf-to-cf
)
"$OPT" "$HERE/../loop.mlir" "${PASSES[@]}" -o step.mlir
$OPT step.mlir $TIDY >done.mlir 2>log
mlir-runner done.mlir -e main
