# A slip in a dialect's name would silently check nothing.
version: 1
dialects: [vectr]
passes:
  - convert-to-llvm
