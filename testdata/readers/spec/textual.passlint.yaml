version: 1
pipeline: >
  builtin.module(
    func.func(cse),
    convert-scf-to-cf)
