# The pass fails on every probe, since none has the attributes that this module has.
version: 1
inputs: [shader.mlir]
passes: [convert-gpu-to-spirv]
