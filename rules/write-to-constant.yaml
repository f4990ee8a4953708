version: 1
id: write-to-constant
severity: warning
severity-in-tests: note
summary: An op writes to a global that is declared `constant`.
match:
  op: [memref.store, affine.store, vector.store, vector.transfer_write, memref.copy, linalg.fill, linalg.copy]
  operands:
    1:
      as: buffer
      from:
        op: memref.get_global
        refers-to: {attributes: {constant: true, sym_name: "(?<name>.*)"}, as: global}
messages:
  default:
    message: "`{op}` writes to the constant `@{name}`"
    note: the write crashes, or the optimiser drops it
    help: "take `constant` off the global, or write to a copy of `{buffer}`"
phrases:
  global: declared here
doc: |
  A constant global lies in read-only memory, and LLVM takes it that it never changes.

  The rule looks at the op that gives the operand, and does not follow views or calls.
examples:
  fires:
    - module: |
        memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
        func.func @f(%x: i32, %i: index) {
          %t = memref.get_global @table : memref<2xi32>
          memref.store %x, %t[%i] : memref<2xi32>
          return
        }
      line: 4
      says: the constant `@table`
  quiet:
    - module: |
        memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
        memref.global "private" @state : memref<2xi32> = dense<0>
        func.func @f() {
          %t = memref.get_global @table : memref<2xi32>
          %s = memref.get_global @state : memref<2xi32>
          memref.copy %t, %s : memref<2xi32> to memref<2xi32>
          return
        }
