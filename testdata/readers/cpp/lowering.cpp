#include "mlir/Pass/PassManager.h"

LogicalResult lower(ModuleOp module) {
  mlir::PassManager pm(module.getContext());
  pm.addPass(mlir::createLowerAffinePass()); // loops first
  pm.addNestedPass<func::FuncOp>(createCSEPass());
  /* pm.addPass(createSCCPPass()); */
  auto &kernels = pm.nest<gpu::GPUModuleOp>();
  ConvertGpuOpsToNVVMOpsOptions options;
  options.indexBitwidth = 32;
  kernels.addPass(createConvertGpuOpsToNVVMOps(options));
  kernels.addPass(createCanonicalizerPass());
  pm.addPass(
      createConvertSCFToCFPass());
  return pm.run(module);
}
