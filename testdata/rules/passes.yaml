version: 1
passes:
  - canonicalize: {max-iterations: 3}
  - func.func:
      - cse
  - buffer-deallocation-pipeline
  - cse
