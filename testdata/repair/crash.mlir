func.func @main() {
  %true = arith.constant true
  scf.if %true {
    %nowhere = llvm.mlir.zero : !llvm.ptr
    llvm.store %true, %nowhere : i1, !llvm.ptr
  }
  return
}
