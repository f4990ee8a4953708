version: 1
inputs: [tanh.mlir]
passes: [gpu-lower-to-nvvm-pipeline]
