version: 1
id: unused-suppression
severity: warning
summary: A `passlint:` comment silences nothing.
messages:
  default:
    message: "this comment ignores `{rule}`, which does not fire here"
    help: remove it, so that it cannot hide a later fault
  unknown:
    message: "{problem}"
    label: so this silences nothing
  malformed:
    message: this comment names no rule, so it silences nothing
    help: "write `passlint: ignore[RULE]`"
doc: |
  A comment that has outlived its fault would hide the next one on that line.

  `check` calls a comment unused only when the rule had the chance to fire: a rule that needs a
  pipeline is not judged in a module that was checked alone, and a rule that needs a run never is.
examples:
  fires:
    - line: 2
      module: |
        func.func @scratch() {
          // passlint: ignore[alloca-in-loop]
          %buffer = memref.alloca() : memref<4xf32>
          return
        }
    - says: did you mean `alloca-in-loop`
      module: |
        func.func private @f() // passlint: ignore[aloca-in-loop]
    - says: names no rule
      module: |
        func.func private @f() // passlint: ignore
  quiet:
    - module: |
        func.func private @f() // passlint: ignore[pass-failure]
