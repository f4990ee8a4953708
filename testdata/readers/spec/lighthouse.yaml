Pipeline:
  - pass: func.func(lower-affine)
  - transform: tile.py
  - pass: canonicalize{max-iterations=2}
  - pass: cse
