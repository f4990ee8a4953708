namespace toy {
void buildPipeline(OpPassManager &pm, bool optimize) {
  pm.addPass(toy::createShapeInferencePass());
  if (optimize) {
    pm.addPass(createCanonicalizerPass());
  }
  pm.addPass(createLowerAffinePass());
  addCleanups(pm);
  (void)parsePassPipeline("func.func(cse)," R"(symbol-dce)", pm);
#ifndef NDEBUG
  pm.addPass(createPrintIRPass());
#endif
  pm.addPass(createConvertFuncToLLVMPass({.useBarePtrCallConv = true}));
}

void optimize(llvm::ModulePassManager &mpm) { mpm.addPass(llvm::GlobalDCEPass()); }
} // namespace toy
