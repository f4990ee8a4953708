// Fills a buffer on the device, and adds it to itself.
func.func @main() {
  %c3 = arith.constant 3 : index
  %value = arith.constant 1.5 : f32
  %host = memref.alloc() : memref<4x4xf32>
  %device = gpu.alloc() : memref<4x4xf32>
  linalg.fill ins(%value : f32) outs(%device : memref<4x4xf32>)
  linalg.add ins(%device, %device : memref<4x4xf32>, memref<4x4xf32>) outs(%device : memref<4x4xf32>)
  gpu.memcpy %host, %device : memref<4x4xf32>, memref<4x4xf32>
  gpu.dealloc %device : memref<4x4xf32>
  %last = memref.load %host[%c3, %c3] : memref<4x4xf32>
  vector.print %last : f32
  memref.dealloc %host : memref<4x4xf32>
  return
}
