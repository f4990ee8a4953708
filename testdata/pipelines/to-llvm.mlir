// Sums the second half of 0, 1, ... 7.
func.func @main() -> i32 {
  %numbers = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %number = arith.index_cast %i : index to i32
    affine.store %number, %numbers[%i] : memref<8xi32>
  }
  %half = memref.subview %numbers[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 0 to 4 iter_args(%partial = %zero) -> i32 {
    %number = affine.load %half[%i] : memref<4xi32, strided<[1], offset: 4>>
    %next = arith.addi %partial, %number : i32
    affine.yield %next : i32
  }
  memref.dealloc %numbers : memref<8xi32>
  return %sum : i32
}
