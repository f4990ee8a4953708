void build(mlir::PassManager &pm) {
  parsePassPipeline(
      "convert-scf-to-cf," // needs no affine
      /* then affine */
      "lower-affine," /* makes scf */
      "cse", pm);
}
