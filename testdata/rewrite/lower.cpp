void addLowering(mlir::OpPassManager &pm) {
  pm.addPass(mlir::createConvertSCFToCFPass());
  pm.addPass(mlir::createLowerAffinePass()); // loops first
  pm.addPass(mlir::createConvertToLLVMPass());
}
