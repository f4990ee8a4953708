# The keys that the data files may have. The build stops at any other, which the code would ignore.
#
# A map lists the keys that may stand there, where `*` is any. A list gives the shape of each item.
# `any` is not checked, and other text is the values that are allowed, between `|`. Where a map is
# wanted, the file may have plain text.

rules/passes/order.yaml:
  shared-options: any
  umbrellas: any
  stages:
    - - pass: any
        lowers: any
        except: any
        with: any
        without: any
        place: host|kernel
        targets: any
        finishes: host|kernel
        aside: "true"
        kept: "true"
        essential: "true"
        after: any
        marks: "true"
        building: never|mapping|only
        needs: any
        unless: any
        why: any

rules/passes/additions.yaml:
  decompose: &addition {says: any, because: any, parts: [{for: any, text: any}]}
  keep_arguments: *addition
  keep_frees: *addition
  keep_state: *addition
  copy_in: *addition
  interchange: *addition
  flatten: *addition
  allocator: *addition

rules/passes/fallbacks.yaml:
  tensors-to-cpu: &fallback {use: any, for: any, bytecode: any}
  sparse-to-cpu: *fallback

rules/passes/reference.yaml:
  passes:
    - {run: any, for: any, except: any, with: any, without: any, target: any}

rules/passes/remedies.yaml:
  - error: any
    when-run: "true"
    fails: any
    given: any
    left: any
    with: any
    passed-over: "true"
    finding: any
    targets: any
    pass: any
    set: any
    unset: any
    insert: any
    after: any
    replace: any
    rule: option-mismatch|missing-conversion|harmful-pass|alloca-in-loop
    why: any
    advice: any

rules/passes/stand-ins.yaml:
  - {op: any, dialects: any, special: "true", text: any}

rules/targets/*.yaml:
  like: any
  allows: any
  unready:
    - {op: any, with: any, without: any, fault: any}
  host: any
  avoids: any
  back-end: llvm|spirv|c
  language: any
  runs: checked|unchecked
  environment:
    - {api: vulkan|opencl, types: any, ops: any, options: any, caps: any, exts: any, ver: any}
  remedies:
    "*": {insert: any, rule: any, why: any}
  c:
    programs:
      "*": {names: any, variable: any, words: any, arguments: any}
    compiler-arguments: any
    program-files: any
    types: any
    inline-ops: any
    printed-attributes: any
    headers: any
    c++: any
    newer-types: any
  triple: any
  reach: any
  inferred: {rank: any, passes: any, unless: any, finishing: any, read-by: any, ops: any}
  device:
    runner: any
    runtime: any
    code-ending: any
    attribute: any
    attached-by: any
    chip-roles: any
    has-ptx: "true"
    host-only: any
    private-allocas: "true"
    ignores-host-shared: "true"

rules/passes/jobs.yaml:
  - passes: any
    takes: any
    makes: any
    changes: "true"
    unless: any
    not-for: llvm
    alike: "true"
    also-by: any
    optimises: "true"
    lost: any
    skips: any
    instead: any
    needs: any
    after: any
    calls-library: "true"
    warns: "true"

rules/analysis/reducing.yaml:
  sources:
    - {op: any, within: any, types: any, literal: any, counts: any}
  functions: any
  without-terminator: any
  operand-counts: any
  per-operand: any
  needed-attributes: any
  plain-names: any
  printing-passes: any
  back-ends: any
