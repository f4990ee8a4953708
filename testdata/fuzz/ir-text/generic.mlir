#loc5 = loc("loop.mlir":4:14)
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<() -> (0)>
#map2 = affine_map<() -> (8)>
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32 loc(#loc2)
    %1 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<8xf32> loc(#loc3)
    "affine.for"() <{lowerBoundMap = #map1, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map2}> ({
    ^bb0(%arg0: index loc("loop.mlir":4:14)):
      "affine.store"(%0, %1, %arg0) <{map = #map}> : (f32, memref<8xf32>, index) -> () loc(#loc6)
      "affine.yield"() : () -> () loc(#loc4)
    }) : () -> () loc(#loc4)
    "func.return"() : () -> () loc(#loc7)
  }) : () -> () loc(#loc1)
}) : () -> () loc(#loc)
#loc = loc("loop.mlir":0:0)
#loc1 = loc("loop.mlir":1:1)
#loc2 = loc("loop.mlir":2:11)
#loc3 = loc("loop.mlir":3:10)
#loc4 = loc("loop.mlir":4:3)
#loc6 = loc("loop.mlir":5:5)
#loc7 = loc("loop.mlir":7:3)

