// RUN: toy-opt %s --cse --symbol-dce | FileCheck %s
toy.func @f() -> !toy.struct<i32>
