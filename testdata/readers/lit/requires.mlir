// REQUIRES: shell && (cuda-runner || target={{arm.*}})
// RUN: mlir-opt %s --cse
func.func private @f()
