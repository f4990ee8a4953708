// pipeline: stock
// Aliases, locations, the generic form, tabs and ops that share a line are all kept.
!Row = memref<4xindex>
func.func @main() {
	%c1 = arith.constant 1 : index %c4 = arith.constant 4 : index
	%first = memref.alloc()
		: !Row loc("model.py":1:1)
	%second = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> !Row
	gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
		memref.store %tx, %first[%tx] : !Row
		memref.store %tx, %second[%tx] : !Row
		gpu.terminator
	}
	%0 = memref.load %first[%c1] : !Row memref.dealloc %first : !Row vector.print %0 : index
	// Done.
	return
}
