// Prints 4294967296, unless `index` has 32 bits.
func.func @main() {
  %side = arith.constant 65536 : i64
  %slot = memref.alloca() : memref<i64>
  memref.store %side, %slot[] : memref<i64>
  %loaded = memref.load %slot[] : memref<i64>
  %length = index.casts %loaded : i64 to index
  %area = index.mul %length, %length
  %result = index.casts %area : index to i64
  vector.print %result : i64
  return
}
