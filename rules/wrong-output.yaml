version: 1
id: wrong-output
severity: error
summary: The program runs, and prints something other than it should.
messages:
  expected:
    message: "`{entry}` does not print what {file} holds"
    note: "{difference}"
  independent:
    message: "`{entry}` prints something else after an independent lowering"
    note: "{difference}"
  generated:
    message: "on generated inputs, `{entry}` gives something else after an independent lowering"
    note: "{difference}"
phrases:
  reference: "that lowering is {reference}"
doc: |
  The output of the entry point is compared with the file that the spec names under
  `verify: {expect: FILE}`. Addresses and the amount of white space do not count.

  With no such file, `--cross-check` compares it with the output of a pipeline that passlint builds
  from nothing. A difference then means that one of the two pipelines changes what the program
  does, or that the program's behaviour is undefined.
examples:
  fires:
    - command: verify
      says: does not print
      module: &answer |
        func.func @main() -> i32 {
          %answer = arith.constant 42 : i32
          return %answer : i32
        }
      files:
        answer.passlint.yaml: &spec |
          version: 1
          inputs: [input.mlir]
          passes: [convert-to-llvm]
          verify: {expect: answer.out}
        answer.out: "41\n"
    - command: verify
      flags: [--cross-check]
      pipeline: builtin.module(convert-index-to-llvm{index-bitwidth=32},convert-to-llvm)
      says: independent lowering
      module: &wide |
        func.func @square_down(%n: i64) -> i64 {
          %big = index.constant 100000
          %size = index.casts %n : i64 to index
          %side = index.mul %size, %big
          %area = index.mul %side, %side
          %result = index.casts %area : index to i64
          return %result : i64
        }
  quiet:
    - command: verify
      module: *answer
      files:
        answer.passlint.yaml: *spec
        answer.out: "  42\n\n"
    - command: verify
      flags: [--cross-check]
      pipeline: builtin.module(canonicalize,convert-to-llvm)
      module: *wide
