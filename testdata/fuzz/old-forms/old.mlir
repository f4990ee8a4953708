func @f(%a: f32, %m: memref<4xf32>, %v: vector<4xf32>) {
  %c = constant 0 : index // addf
  %s = addf %a, %a : f32
  %n = arith.minf %a, %s : f32
  %e = vector.extractelement %v[%c : index] : vector<4xf32>
  %t = bufferization.to_tensor %m : memref<4xf32>
  %p = llvm.load %q : !llvm.ptr<f32>
  return
}
