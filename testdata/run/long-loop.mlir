func.func @fill(%cell: memref<index>) {
  affine.for %i = 0 to 2000000000 {
    memref.store %i, %cell[] : memref<index>
  }
  return
}
