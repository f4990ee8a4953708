// Prints whether it can create a file where it starts, and one elsewhere.
llvm.mlir.global private constant @inside("inside\00")
llvm.mlir.global private constant @outside("OUTSIDE\00")
llvm.func @open(!llvm.ptr, i32, ...) -> i32

func.func private @create(%path: !llvm.ptr) {
  %zero = arith.constant 0 : i32
  %write_create = arith.constant 65 : i32
  %mode = arith.constant 384 : i32
  %file = llvm.call @open(%path, %write_create, %mode) vararg(!llvm.func<i32 (ptr, i32, ...)>)
    : (!llvm.ptr, i32, i32) -> i32
  %is_open = arith.cmpi sge, %file, %zero : i32
  vector.print %is_open : i1
  return
}

func.func @main() {
  %inside = llvm.mlir.addressof @inside : !llvm.ptr
  %outside = llvm.mlir.addressof @outside : !llvm.ptr
  call @create(%inside) : (!llvm.ptr) -> ()
  call @create(%outside) : (!llvm.ptr) -> ()
  return
}
