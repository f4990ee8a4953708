version: 1
target: cpu
inputs: [../loop.mlir]
verify: {entry: main}
passes:
  # Loops first.
  - func.func:
      - affine-loop-tile:
          tile-size: 4 # fits the cache
          separate: true
      - lower-affine
  - canonicalize: {max-iterations: 2}
  - convert-scf-to-cf # no structured loops after this
  - cse
