// RUN: mlir-opt %s -transform-interpreter -verify-diagnostics
// expected-error @below {{could not find a nested named sequence}}
module {}
