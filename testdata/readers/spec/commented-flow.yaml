passes: [
  # loops first
  convert-scf-to-cf, # needs no affine
  lower-affine,  # makes scf
  cse # last
]
