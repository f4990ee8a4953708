# What can still be said of an error that no earlier entry knows.
version: 1
entries:
  - match: "error: '(?<op>\\w+\\.[\\w.]+)' op (?<said>.*)"
    rule: invalid-module
    message: "`{op}` does not verify: {said}"
    causes:
      - the module is wrong, or is written for another release
      - a pass left it so, because it ran on IR that it does not expect
    next: "`passlint check MODULE -p PIPELINE` tells the two apart"
    follows: true
  - match: "(?:\\.mlir\\w*|<stdin>|loc\\(\"[^\"\\n]*\"):\\d+:\\d+\\)?: error: (?<said>(?:expected|unexpected|custom op|use of (?:undeclared|value)|redefinition of|invalid kind of|undefined symbol alias) .*)"
    rule: invalid-module
    message: "the module does not parse: {said}"
    causes: [its syntax is that of another release]
    next: "`passlint check MODULE`"
    follows: true
  - match:
      - "LLVM ERROR: (?<said>.*)"
      - "(?:mlir|llvm)\\S*:\\d+: .*(?<said>Assertion .* failed)"
    rule: pass-failure
    message: "the tool aborts: {said}"
    causes: [a pass meets IR that an earlier pass should have lowered]
    next: &step "`passlint explain MODULE -p PIPELINE` finds the pass, and shows what it was given"
    follows: true
  - match: "Program arguments: (?:\\S*/)?(?<tool>\\S*(?:opt|translate|llc)\\S*)"
    rule: pass-failure
    message: "`{tool}` crashes"
    causes:
      - a pass meets IR that an earlier pass should have lowered
      - the target lacks a type or an op that the module uses
    next: *step
    follows: true
  - match: "(?:\\.mlir\\w*|<stdin>|loc\\(\"[^\"\\n]*\"):\\d+:\\d+\\)?: error: (?<said>.+)"
    rule: pass-failure
    message: "MLIR reports an error that passlint has no rule for: {said}"
    next: *step
    follows: true
  - match: "Segmentation fault|Bus error"
    rule: run-failure
    message: a program crashes
    causes:
      - an alloca in a loop overflows the stack (`alloca-in-loop`)
      - the caller passes a plain pointer where the function takes a memref's descriptor
      - an access is out of bounds, or reaches freed or device memory
    next: "`passlint verify MODULE -p PIPELINE`"
    follows: true
