// XFAIL: *
// RUN: mlir-opt %s --cse
func.func private @f()
