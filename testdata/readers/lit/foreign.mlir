// RUN: toy-opt %s --cse --toy-inline --canonicalize | FileCheck %s
// RUN: mlir-opt < %s --test-loop-fusion --cse | FileCheck %s
func.func private @f()
