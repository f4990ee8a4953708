version: 1
id: acme-dma-wait
severity: error
summary: Each transfer is awaited.
match:
  op: acme.dma
  results: {0: {not: {used-by: {op: acme.wait}}, as: tag}}
messages:
  default:
    message: nothing waits for `{tag}`
rewrite:
  text: |
    {op.text}
    "acme.wait"({tag}) : ({tag.type}) -> ()
  description: wait for `{tag}` at once
examples:
  fires:
    - module: |
        func.func @f() {
          %tag = "acme.dma"() : () -> !acme.tag
          return
        }
      fixed: "!acme.tag\n  \"acme.wait\"(%tag) : (!acme.tag) -> ()\n  return"
  quiet:
    - module: |
        %tag = "acme.dma"() : () -> !acme.tag
        "acme.wait"(%tag) : (!acme.tag) -> ()
