version: 1
id: acme-tile-first
severity: error
summary: Tiling runs while there are still linalg ops.
match:
  pass: acme-tile
  after: {pass: convert-linalg-to-*, as: lowering}
messages:
  default:
    message: "`{pass}` runs after `{lowering}`, and has nothing to tile"
phrases:
  lowering: takes away the linalg ops
rewrite:
  move-before: lowering
examples:
  fires:
    - pipeline: convert-linalg-to-loops,cse,acme-tile{size=4}
      fixed: acme-tile{size=4},convert-linalg-to-loops,cse
  quiet:
    - pipeline: acme-tile,convert-linalg-to-loops
