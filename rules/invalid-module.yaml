version: 1
id: invalid-module
severity: error
summary: The module does not parse, or does not verify.
messages:
  rejected:
    message: "{message}"
  unreadable:
    severity: warning
    message: "the module is not checked, because MLIR 22 cannot read it: {message}"
    note: it may be valid in the release that it is written for
  stray:
    message: "MLIR cannot read {old}"
    help: take it out, or type it again in ASCII
  empty:
    severity: warning
    message: the module is empty
    label: expected at least one op, such as a `func.func`
    note: every pass and `mlir-translate` accept an empty module, so an earlier step may have failed
phrases:
  again: and here
  more: "it is on {count}"
  fix: "mend {old}"
  did-you-mean: "did you mean `{op}`?"
  container: put the functions and the `gpu.module` in a `module attributes { gpu.container_module }`
  foreign: if the dialect belongs to your own tool, name the tool with `--opt`
doc: |
  This is MLIR's own message, at its place in the file. It is given only after the ops and spellings of
  older releases, which are `removed-op`, have been rewritten, so both show in one run.

  Characters that copying leaves behind, such as a full stop at the end of a line, a non-breaking
  space or a Markdown fence, are mended, and checking goes on.
examples:
  fires:
    - line: 2
      module: |
        func.func @twice(%a: f32) -> f32 {
          %sum = arith.addf %a, %b : f32
          return %sum : f32
        }
    - line: 2
      says: a stray `;`
      module: |
        func.func @twice(%a: f32) -> f32 {
          %sum = arith.addf %a, %a : f32;
          return %sum : f32
        }
    - severity: warning
      module: "// Nothing came out of the front end.\n"
  quiet:
    - module: |
        func.func @twice(%a: f32) -> f32 {
          %sum = arith.addf %a, %a : f32 // Twice as much.
          return %sum : f32
        }
