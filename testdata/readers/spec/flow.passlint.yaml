{version: 1, mlir: 19, dialects: [affine], passes: [lower-affine, func.func: [cse], "canonicalize": {top-down: "false"}]}
