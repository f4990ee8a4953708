// DEFINE: %{lower} = -lower-affine \
// DEFINE:   -convert-scf-to-cf
// DEFINE: %{entry} = main
// DEFINE: %{run} = mlir-runner -e %{entry} -entry-point-result=void
// REDEFINE: %{entry} = start
// RUN: mlir-opt %s %{lower} -o %t.mlir
// RUN: mlir-opt %t.mlir %if system-linux %{ -cse %} %else %{ -sccp %} \
// RUN:   -convert-to-llvm \
// RUN:   -reconcile-unrealized-casts \
// RUN: | %{run} | FileCheck %s
func.func @start() {
  return
}
