version: 1
id: no-printing
severity: warning
summary: No pass prints the IR.
match: {pass: [print-ir, print-op-stats]}
messages:
  default:
    message: "`{pass}` is left from debugging"
rewrite:
  text: ""
examples:
  fires:
    - pipeline: cse,print-ir,sccp,print-op-stats
      fixed: (cse,sccp)
