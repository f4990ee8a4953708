// The length of the second row of a matrix.
memref.global "private" constant @points : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]>

func.func @length(%points: memref<2x2xf32>, %which: index) -> f32 {
  %row = memref.subview %points[%which, 0] [1, 2] [1, 1]
      : memref<2x2xf32> to memref<2xf32, strided<[1], offset: ?>>
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %squares = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %zero) -> f32 {
    %x = memref.load %row[%i] : memref<2xf32, strided<[1], offset: ?>>
    %next = math.fma %x, %x, %sum : f32
    scf.yield %next : f32
  }
  %length = math.sqrt %squares : f32
  return %length : f32
}

func.func @main() {
  %points = memref.get_global @points : memref<2x2xf32>
  %second = arith.constant 1 : index
  %length = call @length(%points, %second) : (memref<2x2xf32>, index) -> f32
  vector.print %length : f32
  return
}
