func.func private @printI64(i64)
func.func private @printNewline()

func.func @main() {
  affine.for %i = 1 to 4 {
    %number = arith.index_cast %i : index to i64
    func.call @printI64(%number) : (i64) -> ()
    func.call @printNewline() : () -> ()
  }
  return
}
