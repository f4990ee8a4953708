// RUN: mlir-opt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(func.func(cse), \
// RUN:                                   symbol-dce)' | FileCheck %s
// RUN: not mlir-opt %s --no-such-pass 2>&1 | FileCheck %s --check-prefix=BAD
func.func @first() {
  "toy.op"() : () -> ()
  return
}

// -----

// expected-error @+1 {{no terminator}}
func.func @second() {
}

// -----

func.func private @third()
