version: 1
id: bounded-canonicalize
severity: warning
summary: The canonicalizer has a limit.
match: {pass: canonicalize, options: {max-iterations: "-1"}}
messages:
  default:
    message: "`{pass}` may never end"
rewrite:
  options: {max-iterations: 20}
examples:
  fires:
    - pipeline: func.func(canonicalize{max-iterations=-1 top-down=false})
      fixed: func.func(canonicalize{max-iterations=20 top-down=false})
  quiet:
    - pipeline: canonicalize
