llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.func @say(%number: i64) {
  llvm.call @printI64(%number) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @early() {
  %number = llvm.mlir.constant(1 : i64) : i64
  llvm.call @say(%number) : (i64) -> ()
  llvm.return
}

llvm.func @late() {
  %number = llvm.mlir.constant(2 : i64) : i64
  llvm.call @say(%number) : (i64) -> ()
  llvm.return
}

llvm.func @main() {
  %number = llvm.mlir.constant(3 : i64) : i64
  llvm.call @say(%number) : (i64) -> ()
  llvm.return
}

llvm.mlir.global_ctors ctors = [@late, @early], priorities = [200 : i32, 100 : i32],
                       data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@early], priorities = [0 : i32], data = [#llvm.zero]
