// Prints a small block of the heap as it finds it.
func.func @main() {
  %first = arith.constant 0 : index
  %block = memref.alloc() : memref<6xi64>
  %words = vector.load %block[%first] : memref<6xi64>, vector<6xi64>
  %sum = vector.reduction <add>, %words : vector<6xi64> into i64
  vector.print %sum : i64
  return
}
