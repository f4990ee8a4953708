version: 1
id: clean-after-inline
severity: error
summary: Dead functions go after inlining.
match: {pass: inline, not: {before: {pass: symbol-dce}}}
messages:
  default:
    message: no `symbol-dce` follows `{pass}`
rewrite:
  text: "{pass.text},symbol-dce"
examples:
  fires:
    - pipeline: symbol-dce,inline{max-iterations=2},cse
      fixed: symbol-dce,inline{max-iterations=2},symbol-dce,cse
  quiet:
    - pipeline: inline,cse,symbol-dce
