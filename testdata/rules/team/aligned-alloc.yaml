version: 1
id: aligned-alloc
severity: error
summary: A buffer of vectors states its alignment.
match:
  op: memref.alloc
  results: {0: {type: memref<.*vector<.*, as: buffer}}
  not: {attributes: {alignment: .*}}
messages:
  default:
    message: "`{buffer}` has no alignment"
rewrite:
  text: "{buffer} = memref.alloc({op.operands}) {alignment = 64} : {buffer.type}"
  description: align `{buffer}` to 64 bytes
  safe: true
examples:
  fires:
    - module: |
        func.func @f(%n: index) -> memref<?xvector<4xf32>> {
          %rows = memref.alloc(%n) : memref<?xvector<4xf32>>  // one for each point
          return %rows : memref<?xvector<4xf32>>
        }
      line: 2
      says: "`%rows`"
      fixed: "  %rows = memref.alloc(%n) {alignment = 64} : memref<?xvector<4xf32>>  // one"
    - module: |
        %a = memref.alloc() : memref<2xvector<4xf32>> loc(#here)
        #here = loc("a (b).py":1:1)
        %b = memref.alloc() : memref<2xvector<4xf32>>
        {-# dialect_resources: {} #-}
      fixed: |
        %a = memref.alloc() {alignment = 64} : memref<2xvector<4xf32>> loc(#here)
        #here = loc("a (b).py":1:1)
        %b = memref.alloc() {alignment = 64} : memref<2xvector<4xf32>>
        {-# dialect_resources: {} #-}
  quiet:
    - module: "%a = memref.alloc() : memref<4xf32>"
