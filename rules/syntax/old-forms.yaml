# Ops and spellings that MLIR no longer reads, and how to write them today. The entries run in
# order, each on the output of the last, over a module that does not parse. No `find` may match
# text that is valid today.
#
#   old, new, note   the words of the finding
#   gone             the first release without the form
#   find             a PCRE2 pattern, or a list of its pieces. Comments never match, nor does a string
#                    unless it is one word or a name
#   if, unless       patterns that the module as a whole must or must not have
#   rewrite          the replacement, which must mean what the old form meant. In it:
#                      ${name}      a group            ${name.key}     an attribute in that group
#                      ${line}      the line           ${*name}        the elements of that constant;
#                      ${#name}     its items' number                  without one, nothing is rewritten
#                      ${name|f|g}  any of these, through `filters`
#   unsafe           the rewrite may mean something else, and `note` says how
#   with             for a group, pairs of a pattern and a replacement that change it first
#   example, module  a function body or a whole module; a test checks that MLIR rejects it, and reads
#                    it once rewritten
version: 1

# What each `find` may call, as in `(?&type)`.
patterns:
  value: '%[\w.$#-]+'
  angles: '<(?:->|[^<>]|(?&angles))*+>'
  braces: '\{(?:[^{}]|(?&braces))*+\}'
  type: '[!\w.]++(?&angles)?+'
  # The sizes and the element type of a shaped type, and not its layout.
  dims: '(?:(?:\d+|\?|\*|\[\d+\])x)*+'
  # From the sizes of one tensor type to the end of as many sizes of the next.
  same_rank: '[\d?]+x(?&same_rank)[\d?]+x|[a-z]\w*>,\s*tensor<'
  # Where the name of an op stands.
  op: '(?:^[ \t]*+|=[ \t]*+)"?'
  string: '"(?:[^"\\\n]|\\.)*+"'

# Pairs of a pattern and a replacement, as under `with`; a replacement may also name a group of `find`.
# One more is built in: `saturated` brings an integer such as `200 : i8` into the signed range of its type.
filters:
  # The numbers of an attribute, with commas between them.
  items: ['\Aarray<\w+:|\s*:\s*\w+|[\[\]>]', '', '\A\s+', '', ',\s*', ', ']
  or-zero: ['\A\z', '0']
  # From items. One alone is not a list, but stands for all the elements.
  listed: ['.*,.*', '[${0}]']
  shape: ['(?<all>.+)', 'tosa.const_shape {values = dense<[${all}]> : tensor<${#all}xindex>} : () -> !tosa.shape<${#all}>']
  shape-type: ['(?<all>.+)', '!tosa.shape<${#all}>']
  # From a tensor type. The element of a quantized one is the type that stores it.
  sizes: ['\Atensor<((?:[\d?]+x)*+).*', '${1}', 'x\z', '', x, ', ', '\?', '-1']
  element: ['\Atensor<(?:(?:\d+|\?|\*)x)*+(?:!quant\.\w+<)?(\w+).*', '${1}', '\Aui?(?=\d)', i]
  ones: ['[^x]+', '1']
  widened: ['\Atensor<', 'tensor<${more|ones}']
  as-image: ['\Atensor<[\d?]+x\K', 1x1x]
  # From an element type. The fraction makes a whole number one of that type.
  one-element: ['.+', 'tensor<1x${0}>']
  fraction: ['\Ai\d+', '', '\Ab?f.*', '.0']
  accumulator: ['\Ai(8|16)\z', i32, bf16, f32]
  # From the value of one attribute.
  multiplier: ['true', i32, 'false', i16]
  rounding: ['true', '#tosa.rounding_mode<DOUBLE_ROUND>', 'false', '#tosa.rounding_mode<SINGLE_ROUND>']
  nan-mode: ['.+', ', nan_mode = ${0}']
  # From an op's attributes and types, either of which may say so.
  unsigned-input: ['(?s).*(?:input_unsigned = true|:\s*\(tensor<[\dx?*]*(?:!quant\.\w+<)?u).*', 'true', '(?s)\A(?!true).+', 'false']
  unsigned-output: ['(?s).*(?:output_unsigned = true|->\s*tensor<[\dx?*]*(?:!quant\.\w+<)?u).*', 'true', '(?s)\A(?!true).+', 'false']
  lowest: ['(?s).*min_int\s*=\s*(-?\d+).*?\(tensor<[\dx?*]*(\w+).*', '${1} : ${2}']
  highest: ['(?s).*max_int\s*=\s*(-?\d+).*?\(tensor<[\dx?*]*(\w+).*', '${1} : ${2}']
  # From all of a TOSA op's attributes: those that have not become operands, each with a comma after it.
  others:
    ['\}>\s*\{', ', ', '\A<?\{\s*|\s*\}>?\s*\z', '', '(?s).+', '${0}, ',
     '\b(?:quantization_info|out_shape|scale|offset|border)\s*=(?:[^,<\[{]|<[^>]*>|\[[^\]]*\]|\{[^}]*\})*,\s*', '']
  closed: [',\s*\z', '']
  braced: ['(?s).+', '{${0}} ']

forms:
  # The std dialect
  - old: "`func` without its dialect"
    gone: 15
    new: "`func.func`"
    find: '(?:^[ \t]*|\{ )\K(?:builtin\.|std\.)?func(?=\s+(?:(?:private|public|nested)\s+)?@)'
    unless: 'shape\.function_library|emitc\.(class|file)'
    rewrite: func.func
    module: "func @f() { return }"
  - old: "`= type` in a type alias"
    gone: 15
    new: "`=` alone"
    find: '^\s*![\w.]+\s*=\s*\Ktype\s+'
    rewrite: ""
    module: "!row = type tensor<4xf32>"
  - old: the `std.` prefix
    gone: 15
    new: the op's own dialect
    find: '(?:^[ \t]*+|=[ \t]*+)\Kstd\.(?=\w)'
    rewrite: ""
    example: "%r = std.select %b, %f, %f : f32"
  - old: "`${name}` without its dialect"
    gone: 15
    new: "`cf.${name}`"
    find: '^[ \t]*+\K(?<name>br(?= \^)|(?:cond_br|switch|assert)(?= %))'
    unless: &own-default-dialect 'emitc\.func|transform\.\w*sequence|pdl_interp\.'
    rewrite: cf.${name}
    example: "assert %b, \"no\"\nbr ^next\n^next:"
  - old: "`select` without its dialect"
    gone: 15
    new: "`arith.select`"
    find: '=[ \t]*\Kselect(?= %)'
    unless: *own-default-dialect
    rewrite: arith.select
    example: "%r = select %b, %f, %f : f32"
  - old: "`splat` without its dialect"
    gone: 15
    new: "`vector.broadcast` or `tensor.splat`"
    find: '=[ \t]*\Ksplat(?<rest> (?&value)\s*:\s*(?<kind>vector|tensor)<)'
    rewrite: ${kind}.splat${rest}
    example: "%r = splat %f : tensor<4xf32>"
  - old: arithmetic without the `arith.` prefix
    gone: 14
    new: "`arith.${name}`"
    find:
      - '=[ \t]*\K(?<name>constant(?= [^@:])|cmp[if](?= "?\w+"?, %)|(?:(?:add|sub|mul)[if]|(?:div|rem|neg|min|max)f'
      - '|(?:div|rem)i_(?:un)?signed|and|x?or|shift_left|shift_right_(?:un)?signed|index_cast|[su]itofp|fpto[su]i|fpext'
      - '|fptrunc|[sz]exti|trunci|(?:min|max)[su]i)(?= %))'
    unless: *own-default-dialect
    with:
      name:
        ['^(div|rem)i_signed', '${1}si', '^(div|rem)i_unsigned', '${1}ui', '^(and|x?or)$', '${1}i', shift_left, shli,
         shift_right_signed, shrsi, shift_right_unsigned, shrui, fpext, extf, fptrunc, truncf, sexti, extsi, zexti, extui]
    rewrite: arith.${name}
    example: "%c = constant 1 : i32\n%s = addi %c, %i : i32\n%d = divi_signed %s, %c : i32\n%l = cmpi \"slt\", %s, %d : i32"
  - old: a maths op without the `math.` prefix
    gone: 14
    new: "`math.${name}`"
    find: '=[ \t]*\K(?<name>absf|ceilf|floorf|copysign|fmaf|powf|r?sqrt|exp2?|log(?:2|10)?|sin|cos|tanh|atan2?)(?= %)'
    with: {name: ['^(ceil|floor|fma)f', '${1}']}
    rewrite: math.${name}
    example: "%r = sqrt %f : f32\n%s = ceilf %r : f32"
  - old: a memory op without the `memref.` prefix
    gone: 14
    new: "`memref.${name}`"
    find:
      - '(?:^[ \t]*+|=[ \t]*+)\K(?<name>alloca?(?=[ ]?\()|(?:dealloc|load|store|dim|view|subview|memref_cast|tensor_load'
      - '|tensor_store|atomic_rmw)(?= %)|global_memref|get_global_memref)'
    unless: *own-default-dialect
    with: {name: ['^memref_|_memref$', '']}
    rewrite: memref.${name}
    example: "%a = alloc() : memref<4xf32>\nstore %f, %a[%n] : memref<4xf32>\ndealloc %a : memref<4xf32>"
  - old: "`${old}`"
    gone: 14
    new: "`${name}`"
    find:
      - '(?&op)\K(?<old>(?<name>subtensor(?:_insert)?|extract_element|tensor_cast|loop\.(?:for|if|parallel|yield)'
      - '|linalg\.(?:pad_tensor|(?:tensor_)?(?:expand|collapse)_shape)|memref\.clone))(?![\w.])'
    with:
      name:
        [subtensor_insert, tensor.insert_slice, subtensor, tensor.extract_slice, extract_element, tensor.extract,
         tensor_cast, tensor.cast, '^loop', scf, linalg.pad_tensor, tensor.pad, linalg.tensor_, tensor., '^linalg', memref,
         memref.clone, bufferization.clone]
    rewrite: ${name}
    example: "%r = extract_element %t[%n] : tensor<4xf32>\nloop.for %k = %n to %n step %n {\n}"

  # Renamed ops
  - old: "`math.abs`"
    gone: 16
    new: "`math.absf`"
    find: '(?&op)\Kmath\.abs(?![\w.])'
    rewrite: math.absf
    example: "%r = math.abs %f : f32"
  - old: "`arith.${name}f`"
    gone: 18
    new: "`arith.${name}imumf`"
    note: "`arith.${name}numf` is the one that ignores NaN"
    find: '(?&op)\Karith\.(?<name>min|max)f\b'
    rewrite: arith.${name}imumf
    example: "%r = arith.minf %f, %f : f32"
  - old: the atomic kind `${name}f`
    gone: 18
    new: "`${name}imumf`"
    find: '(?:memref\.atomic_rmw "?|affine\.parallel[^{]*\breduce\s*\([^)]*")\K(?<name>min|max)f\b'
    rewrite: ${name}imumf
    example: "%r = memref.atomic_rmw maxf %f, %m[%n] : (f32, memref<4xf32>) -> f32"
  - old: "`scf.foreach_thread`"
    gone: 17
    new: "`scf.forall`"
    find: '(?&op)\K(?<name>scf\.foreach_thread(?:\.perform_concurrently)?)(?![\w.])'
    with: {name: [foreach_thread, forall, perform_concurrently, in_parallel]}
    rewrite: ${name}
    example: "scf.foreach_thread (%k) in (%n) {\n  scf.foreach_thread.perform_concurrently {\n  }\n}"
  - old: "`tensor.${name}`"
    gone: 21
    new: "`linalg.${name}`"
    find: '(?&op)\Ktensor\.(?<name>(?:un)?pack)\b'
    rewrite: linalg.${name}
    example: >-
      %e = tensor.empty() : tensor<2x2xf32>
      %r = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xf32> -> tensor<2x2xf32>
  - old: the `spv` dialect
    gone: 16
    new: "`spirv`"
    find: '(?<![\w.@%])spv(?=\.\w)'
    rewrite: spirv
    example: "%r = spv.IAdd %i, %i : i32"
  - old: "`emitc.call` with a string"
    gone: 18
    new: "`emitc.call_opaque`"
    find: 'emitc\.call(?= ")'
    rewrite: emitc.call_opaque
    example: 'emitc.call "f"() : () -> ()'
  - old: "`operand_segment_sizes` as a dense vector"
    gone: 16
    new: "`operandSegmentSizes = array<i32: ...>`"
    find: '\boperand_segment_sizes\s*=\s*dense<\[(?<sizes>[\d, ]+)\]>\s*:\s*vector<\d+xi32>'
    rewrite: "operandSegmentSizes = array<i32: ${sizes}>"
    example: '%r = "memref.alloc"(%n) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>} : (index) -> memref<?xf32>'

  # scf
  - old: "`scf.reduce` with its type after the parentheses"
    gone: 18
    new: "`scf.reduce(%value : type)`, which ends the loop's body"
    find: 'scf\.reduce\((?<operand>(?&value))\)\s*:\s*(?<t>(?&type))(?<body>\s*(?&braces))(?:\s*scf\.yield)?(?=\s*\})'
    rewrite: "scf.reduce(${operand} : ${t})${body}"
    example: |-
      %r = scf.parallel (%k) = (%n) to (%n) step (%n) init (%f) -> f32 {
        scf.reduce(%f) : f32 {
        ^bb0(%x: f32, %y: f32):
          scf.reduce.return %x : f32
        }
        scf.yield
      }
  - old: "`scf.yield` at the end of `scf.parallel`"
    gone: 18
    new: "`scf.reduce`"
    find: 'scf\.parallel\s*\([^{}]*\{(?:(?!scf\.yield\s*\})[^{}]|(?&braces))*+\Kscf\.yield'
    rewrite: scf.reduce
    example: |-
      scf.parallel (%j) = (%n) to (%n) step (%n) {
        scf.parallel (%k) = (%n) to (%n) step (%n) {
          scf.yield
        }
        scf.yield
      }

  # memref, tensor and bufferization
  - old: "the layout `offset: ..., strides: [...]`"
    gone: 16
    new: "`strided<[...], offset: ...>`"
    find: 'memref<(?&dims)(?&type),\s*\Koffset\s*:\s*(?<offset>\?|-?\d+),\s*strides\s*:\s*(?<strides>\[[^\]]*\])'
    rewrite: "strided<${strides}, offset: ${offset}>"
    example: "%r = memref.cast %m : memref<4xf32> to memref<4xf32, offset: ?, strides: [1]>"
  - old: "`linalg.init_tensor`"
    gone: 16
    new: "`tensor.empty`"
    find: 'linalg\.init_tensor\s*\[(?<sizes>[^\]]*)\]'
    with: {sizes: ['(?<![\w%.#$-])\d+\s*(,\s*)?', '', ',\s*\z', '']}
    rewrite: tensor.empty(${sizes})
    example: "%r = linalg.init_tensor [2, %n, 3] : tensor<2x?x3xf32>"
  - old: "`${kind}.expand_shape` without `output_shape`"
    gone: 19
    new: "`output_shape [...]` after the groups"
    find:
      - '(?<head>(?<kind>tensor|memref)\.expand_shape\s+(?&value)\s*\[[\[\]\d,\s]*\])(?<types>\s*:\s*(?&type)\s*into\s*'
      - '\w+<(?<sizes>(?:\d+x)++)(?!\?))'
    with: {sizes: ['x\z', '', x, ', ']}
    rewrite: ${head} output_shape [${sizes}]${types}
    example: "%r = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>"
  - old: "`${kind}.expand_shape` without `output_shape`"
    gone: 19
    new: "`output_shape [...]` after the groups, with a value for each dynamic size"
    find: '(?<kind>tensor|memref)\.expand_shape(?=\s+(?&value)\s*\[[\[\]\d,\s]*\]\s*:)'
    example: "%d = tensor.cast %t : tensor<4xf32> to tensor<?xf32>\n%r = tensor.expand_shape %d [[0, 1]] : tensor<?xf32> into tensor<?x2xf32>"
  - old: "`memref.${name}`"
    gone: 14
    new: "`bufferization.${today}`"
    find: '(?&op)\Kmemref\.(?<today>(?<name>buffer_cast|tensor_load))\b'
    with: {today: [buffer_cast, to_buffer, tensor_load, to_tensor]}
    rewrite: bufferization.${today}
    example: "%r = memref.buffer_cast %t : memref<4xf32>"
  - old: "`bufferization.to_memref`"
    gone: 21
    new: "`bufferization.to_buffer`"
    find: 'bufferization\.to_memref\b'
    rewrite: bufferization.to_buffer
    example: "%r = bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>"
  - old: "`bufferization.to_memref`"
    gone: 21
    new: "`bufferization.to_buffer`, with the types of both sides"
    find: 'bufferization\.to_buffer [^:\n]*:\s*\K(?=memref<(?<shape>(?&dims)(?&type)))memref'
    rewrite: tensor<${shape}> to memref
    example: "%r = bufferization.to_memref %t : memref<4xf32, strided<[?], offset: ?>>"
  - old: "`bufferization.to_tensor` with one type"
    gone: 20
    new: the types of both sides
    find: 'bufferization\.to_tensor [^:\n]*:\s*\K(?=memref<(?<shape>(?&dims)(?&type)))(?<t>(?&type))(?!\s*to\b)'
    rewrite: ${t} to tensor<${shape}>
    example: "%r = bufferization.to_tensor %m restrict writable : memref<4xf32>"
  - old: "`memref.tensor_store`"
    gone: 18
    new: "`bufferization.materialize_in_destination`"
    find: 'memref\.tensor_store (?<from>(?&value)),\s*(?<to>(?&value))\s*:\s*(?=memref<(?<shape>(?&dims)(?&type)))(?<t>(?&type))'
    rewrite: "bufferization.materialize_in_destination ${from} in writable ${to} : (tensor<${shape}>, ${t}) -> ()"
    example: "memref.tensor_store %t, %m : memref<4xf32>"

  # linalg
  - old: "`linalg.${name}` with its operands in parentheses"
    gone: 15
    new: "`ins(...)` and `outs(...)`"
    find: 'linalg\.(?<name>fill|copy)\((?<in>(?&value)),\s*(?<out>(?&value))\)\s*:\s*(?!(?:memref|tensor)(?&angles),\s*(?!memref))(?<from>(?&type)),\s*(?<to>(?&type))'
    rewrite: "linalg.${name} ins(${in} : ${from}) outs(${out} : ${to})"
    example: "%r = linalg.fill(%f, %t) : f32, tensor<4xf32> -> tensor<4xf32>"
  - old: "`linalg.fill` with its operands in parentheses"
    gone: 14
    new: "`ins(...)` and `outs(...)`"
    find: 'linalg\.fill\((?<out>(?&value)),\s*(?<in>(?&value))\)\s*:\s*(?<to>(?&type)),\s*(?<from>(?&type))'
    rewrite: "linalg.fill ins(${in} : ${from}) outs(${out} : ${to})"
    example: "linalg.fill(%m, %f) : memref<4xf32>, f32"
  - old: "`linalg.${batch}matmul_transpose_${side}`"
    gone: 22
    new: "`linalg.${batch}matmul` with `indexing_maps`"
    find: 'linalg\.(?<maps>(?<batch>(?:batch_)?)matmul_transpose_(?<side>[ab]))\b'
    with:
      maps:
        ['^matmul_transpose_a', '(m, n, k) -> (k, m)|(m, n, k) -> (k, n)|(m, n, k) -> (m, n)',
         '^matmul_transpose_b', '(m, n, k) -> (m, k)|(m, n, k) -> (n, k)|(m, n, k) -> (m, n)',
         '^batch_matmul_transpose_a', '(b, m, n, k) -> (b, k, m)|(b, m, n, k) -> (b, k, n)|(b, m, n, k) -> (b, m, n)',
         '^batch_matmul_transpose_b', '(b, m, n, k) -> (b, m, k)|(b, m, n, k) -> (b, n, k)|(b, m, n, k) -> (b, m, n)',
         '\|', '>, affine_map<']
    rewrite: linalg.${batch}matmul indexing_maps = [affine_map<${maps}>]
    example: >-
      %e = tensor.empty() : tensor<2x2xf32>
      %r = linalg.matmul_transpose_b ins(%u, %u : tensor<2x4xf32>, tensor<2x4xf32>) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  - old: "`linalg.matmul_unsigned`"
    gone: 19
    new: "`linalg.matmul` with an unsigned `cast`"
    find: 'linalg\.matmul_unsigned(?=\s+ins)'
    rewrite: "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}"
    example: >-
      %e = memref.alloc() : memref<2x2xi32>
      linalg.matmul_unsigned ins(%e, %e : memref<2x2xi32>, memref<2x2xi32>) outs(%e : memref<2x2xi32>)
  - old: "`linalg.elemwise_${arity}`"
    gone: 21
    new: "`linalg.elementwise`"
    find: 'linalg\.elemwise_(?<kind>(?<arity>unary|binary)(?:\s*\{\s*fun\s*=\s*#linalg\.\w+<\w+>\s*\})?)(?=\s+ins)'
    with: {kind: ['(?s).*<(\w+)>.*', '${1}', '^unary$', exp, '^binary$', add]}
    rewrite: "linalg.elementwise kind=#linalg.elementwise_kind<${kind}>"
    example: "%r = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>"
  - old: "`linalg.indexed_generic`"
    gone: 14
    new: "`linalg.generic`, with `linalg.index` in its body"
    find: 'linalg\.indexed_generic\b'
    example: "linalg.indexed_generic"

  - old: "`linalg.tiled_loop`"
    gone: 15
    new: "`scf.forall` or `scf.for`"
    find: 'linalg\.tiled_loop\b'
    example: "linalg.tiled_loop (%k) = (%n) to (%n) step (%n) {\n  linalg.yield\n}"

  # vector
  - old: "`vector.splat`"
    gone: 22
    new: "`vector.broadcast`"
    find: 'vector\.splat(?<operand>\s+(?&value)\s*:\s*)(?=vector<(?&dims)(?<element>(?&type))>)'
    rewrite: "vector.broadcast${operand}${element} to "
    example: "%r = vector.splat %f : vector<2x4xf32>"
  - old: "`vector.extractelement`"
    gone: 22
    new: "`vector.extract`"
    find: 'vector\.extractelement(?<source>\s+(?&value))\s*\[\s*(?:(?<at>(?&value))\s*:\s*index\s*)?\]\s*:\s*(?=vector<(?&dims)(?<element>(?&type))>)'
    rewrite: "vector.extract${source}[${at}] : ${element} from "
    example: "%r = vector.extractelement %v[%n : index] : vector<4xf32>"
  - old: "`vector.extractelement`"
    gone: 22
    new: "`vector.extract`, which takes an `index`"
    find: '(?<result>(?&value))\s*=\s*vector\.extractelement(?<source>\s+(?&value))\s*\[\s*(?<at>(?&value))\s*:\s*(?<t>i\d+)\s*\]\s*:\s*(?=vector<(?&dims)(?<element>(?&type))>)'
    rewrite: "%position${line} = arith.index_castui ${at} : ${t} to index  ${result} = vector.extract${source}[%position${line}] : ${element} from "
    example: "%r = vector.extractelement %v[%i : i32] : vector<4xf32>"
  - old: "`vector.insertelement`"
    gone: 22
    new: "`vector.insert`"
    find: 'vector\.insertelement(?<operands>\s+(?&value),\s*(?&value))\s*\[\s*(?:(?<at>(?&value))\s*:\s*index\s*)?\]\s*:\s*(?=vector<(?&dims)(?<element>(?&type))>)'
    rewrite: "vector.insert${operands}[${at}] : ${element} into "
    example: "%r = vector.insertelement %f, %v[%n : index] : vector<4xf32>"
  - old: "`vector.insertelement`"
    gone: 22
    new: "`vector.insert`, which takes an `index`"
    find: '(?<result>(?&value))\s*=\s*vector\.insertelement(?<operands>\s+(?&value),\s*(?&value))\s*\[\s*(?<at>(?&value))\s*:\s*(?<t>i\d+)\s*\]\s*:\s*(?=vector<(?&dims)(?<element>(?&type))>)'
    rewrite: "%position${line} = arith.index_castui ${at} : ${t} to index  ${result} = vector.insert${operands}[%position${line}] : ${element} into "
    example: "%r = vector.insertelement %f, %v[%i : i32] : vector<4xf32>"
  - old: "`vector.extract` without the type of its result"
    gone: 18
    new: "`: result from source`"
    find: 'vector\.extract\s+(?&value)\s*(?=(?<result>\[[^\]]*\]\s*:\s*vector(?&angles)))\[[^\]]*\]\s*:\s*\K(?<source>(?&type))(?!\s*from\b)'
    # Each position takes one size off the type; what has none left is the element.
    with:
      result:
        ['(?s)\[[^,\]]+,?([^\]]*)\]\s*:\s*vector<[^x]+x', '[${1}]:vector<', '(?s)\[[^,\]]+,?([^\]]*)\]:vector<[^x]+x', '[${1}]:vector<',
         '(?s)\[[^,\]]+,?([^\]]*)\]:vector<[^x]+x', '[${1}]:vector<', '(?s)\[[^,\]]+,?([^\]]*)\]:vector<[^x]+x', '[${1}]:vector<',
         '\A\[\]\s*:\s*', '', '\Avector<([a-z].*)>\z', '${1}']
    rewrite: ${result} from ${source}
    example: "%r = vector.extract %w[1] : vector<2x4xf32>\n%s = vector.extract %w[1, 2] : vector<2x4xf32>"
  - old: "`vector.reduction` with a string"
    gone: 15
    new: "`<${kind}>`"
    find: 'vector\.reduction\s*\K"(?<kind>\w+)"'
    rewrite: <${kind}>
    example: '%r = vector.reduction "add", %v : vector<4xf32> into f32'
  - old: the combining kind `${name}f`
    gone: 19
    new: "`${name}numf`"
    unsafe: true
    note: "that ignores NaN and `${name}imumf` passes it on; `${name}f` did either, by release and by op"
    find: '(?:vector\.(?:multi_reduction|reduction|scan)\s*<|#vector\.kind<)\K(?<name>min|max)f\b'
    rewrite: ${name}numf
    example: "%r = vector.reduction <maxf>, %v : vector<4xf32> into f32"
  - old: "`vector.multi_reduction` without an accumulator"
    gone: 15
    new: a second operand that holds the initial value
    find: 'vector\.multi_reduction(?=\s*[#\w.]*<\w+>,\s*(?&value)\s*\[)'
    example: "%r = vector.multi_reduction <add>, %w [1] : vector<2x4xf32> to vector<2xf32>"
  - old: "`vector.matrix_multiply`"
    gone: 22
    new: "`llvm.intr.matrix.multiply`"
    find: 'vector\.matrix_multiply\b'
    rewrite: llvm.intr.matrix.multiply
    example: "%r = vector.matrix_multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>"
  - old: "`vector.flat_transpose`"
    gone: 22
    new: "`llvm.intr.matrix.transpose`"
    find: 'vector\.flat_transpose(?<rest>\s+(?&value)\s*(?&braces)\s*:\s*(?&type)\s*)->'
    rewrite: llvm.intr.matrix.transpose${rest}into
    example: "%r = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>"
  - old: "`vector.warp_execute_on_lane_0`"
    gone: 20
    new: "`gpu.warp_execute_on_lane_0`, which ends with `gpu.yield`"
    find: 'vector(?<body>\.warp_execute_on_lane_0[^{]*\{(?:(?!vector\.yield)[^{}]|(?&braces))*+)(?<end>vector\.yield)?'
    with: {end: [vector, gpu]}
    rewrite: gpu${body}${end}
    example: "%r = vector.warp_execute_on_lane_0(%n)[32] -> (f32) {\n  vector.yield %f : f32\n}"

  # gpu
  - old: a `dimension` given as a string
    gone: 14
    new: "`gpu.${name} ${axis}`"
    find: '"gpu\.(?<name>thread_id|block_id|block_dim|grid_dim)"\(\)\s*\{dimension = "(?<axis>[xyz])"\}\s*:\s*\(\)\s*->\s*(?:index|\(index\))'
    rewrite: gpu.${name} ${axis}
    example: '%r = "gpu.thread_id"() {dimension = "x"} : () -> (index)'
  - old: a reduction given as a string
    gone: 14
    new: "`gpu.all_reduce ${kind}`"
    find: '"gpu\.all_reduce"\((?<operand>(?&value))\)\s*\(\s*\{\s*\}\s*\)\s*\{\s*op = "(?<kind>\w+)"\s*\}'
    rewrite: gpu.all_reduce ${kind} ${operand} uniform {}
    example: '%r = "gpu.all_reduce"(%f) ({}) {op = "add"} : (f32) -> (f32)'
  - old: the reduction `${name}f`
    gone: 18
    new: "`${name}numf`"
    find: 'gpu\.(?:all|subgroup)_reduce\s+\K(?<name>min|max)f(?=\s+%)'
    rewrite: ${name}numf
    example: "%r = gpu.all_reduce maxf %f uniform {} : (f32) -> f32"
  - old: the reduction `${name}`
    gone: 18
    new: "`${name}${kind}`"
    unsafe: true
    note: "`${name}` did not say whether integers have a sign or what becomes of NaN; `gpu.all_reduce` compared them as `${name}ui` does"
    find: 'gpu\.(?:all|subgroup)_reduce\s+\K(?<name>min|max)(?=\s+%[^:]*:\s*\((?:vector<(?&dims))?(?<kind>\w))'
    with: {kind: ['^[^i]', imumf, '^i$', si]}
    rewrite: ${name}${kind}
    example: "%r = gpu.all_reduce max %f uniform {} : (f32) -> f32\n%s = gpu.subgroup_reduce min %i : (i32) -> i32"
  - old: "`gpu.shuffle` with its mode last"
    gone: 14
    new: "`gpu.shuffle ${mode} ...`"
    find: 'gpu\.shuffle (?<operands>(?&value), (?&value), (?&value)) (?<mode>xor|up|down|idx)\b'
    rewrite: gpu.shuffle ${mode} ${operands}
    example: "%r, %ok = gpu.shuffle %f, %i, %i xor : f32"
  - old: "`gpu.printf` without a comma after its format"
    gone: 20
    new: a comma before the first value
    find: '(?<head>gpu\.printf\s*(?&string))(?=[ \t]*(?&value)(?:,\s*(?&value))*\s*:\s*[a-z!])'
    rewrite: ${head},
    example: 'gpu.printf "%f\n" %f : f32'
  - old: "`gpu.module_end`"
    gone: 20
    new: "nothing: a `gpu.module` has no terminator"
    find: '"gpu\.module_end"\(\)\s*:\s*\(\)\s*->\s*\(\)|gpu\.module_end\b'
    rewrite: ""
    module: "gpu.module @kernels {\n  gpu.module_end\n}"
  - old: "`${name}.shared`"
    gone: 22
    new: "`${name}`, for any address space"
    find: '(?<name>nvvm\.(?:cp\.async\.)?mbarrier\.[\w.]+?)\.shared\b'
    rewrite: ${name}
    example: "%s = llvm.inttoptr %i : i32 to !llvm.ptr<3>\nnvvm.mbarrier.init.shared %s, %i : !llvm.ptr<3>, i32"
  - old: "`nvvm.vote.ballot.sync`"
    gone: 21
    new: "`nvvm.vote.sync ballot`"
    find: 'nvvm\.vote\.ballot\.sync(?<operands> (?&value), (?&value)) :'
    rewrite: nvvm.vote.sync ballot${operands} ->
    example: "%r = nvvm.vote.ballot.sync %i, %b : i32"
  - old: "`nvvm.griddepcontrol.${old}`"
    gone: 22
    new: "`nvvm.griddepcontrol ${kind}`"
    find: 'nvvm\.griddepcontrol\.(?<old>(?<kind>wait|launch\.dependents))\b'
    with: {kind: ['\.', _]}
    rewrite: nvvm.griddepcontrol ${kind}
    example: "nvvm.griddepcontrol.launch.dependents"
  - old: "`nvvm.prefetch.tensormap`"
    gone: 22
    new: "`nvvm.prefetch tensormap, ...`"
    find: 'nvvm\.prefetch\.tensormap(?= %)'
    rewrite: nvvm.prefetch tensormap,
    example: "%p = llvm.mlir.zero : !llvm.ptr\nnvvm.prefetch.tensormap %p : !llvm.ptr"
  - old: "`nvvm.cvt.float.to.tf32`"
    gone: 21
    new: "`nvvm.convert.float.to.tf32`"
    find: 'nvvm\.cvt\.float\.to\.tf32\b'
    rewrite: nvvm.convert.float.to.tf32
    example: "%r = nvvm.cvt.float.to.tf32 %f {rnd = #nvvm.fp_rnd_mode<rna>}"
  - old: "`rocdl.waitcnt`"
    gone: 21
    new: "`rocdl.s.waitcnt`"
    find: 'rocdl\.waitcnt\b'
    rewrite: rocdl.s.waitcnt
    example: "rocdl.waitcnt 0"
  - old: "`amdgpu.${name}` without its shape in front"
    gone: 22
    new: "`amdgpu.${name} MxNxK ...`, without the attributes `m`, `n` and `k`"
    find: 'amdgpu\.(?<name>mfma|wmma)(?= %)'
    example: "%r = amdgpu.mfma %f * %f + %v {abid = 0 : i32, cbsz = 0 : i32, k = 4 : i32, m = 16 : i32, n = 16 : i32, blocks = 1 : i32} blgp = none : f32, f32, vector<4xf32>"

  # llvm
  - old: "`!llvm.${name}`"
    gone: 14
    new: the builtin type `${today}`
    find: '!llvm\.(?<today>(?<name>i\d+|half|float|double))\b'
    with: {today: [half, f16, float, f32, double, f64]}
    rewrite: ${today}
    example: "%r = llvm.fadd %f, %f : !llvm.float"
  - old: a position with a type
    gone: 16
    new: a plain number
    find: 'llvm\.(?:insert|extract)value\s[^\[\n]*\K(?<positions>\[[^\]:]*:[^\]]*\])'
    with: {positions: ['\s*:\s*\w+', '']}
    rewrite: ${positions}
    example: "%s = llvm.mlir.undef : !llvm.struct<(f32)>\n%r = llvm.extractvalue %s[0 : index] : !llvm.struct<(f32)>"
  - old: &typed-pointer the typed pointer `!llvm.ptr<T>`
    gone: 18
    new: &opaque-pointer "`!llvm.ptr`, with the element type on each load, store, alloca and getelementptr"
    find: 'llvm\.load\s[^:\n{]*(?&braces)?\s*:\s*\K!llvm\.ptr<(?!\d)(?<t>(?&type))(?<space>,\s*\d+)?>(?!\s*->)'
    with: &pointee
      t: ['^(?=(ptr|struct|array|func|vec)<)', '!llvm.']
      space: [',\s*(\d+)', '<${1}>']
    rewrite: "!llvm.ptr${space} -> ${t}"
    example: "%p = llvm.inttoptr %i : i32 to !llvm.ptr<ptr<f32>, 1>\n%r = llvm.load %p : !llvm.ptr<ptr<f32>, 1>"
  - old: *typed-pointer
    gone: 18
    new: *opaque-pointer
    find: 'llvm\.store\s[^:\n{]*(?&braces)?\s*:\s*\K!llvm\.ptr<(?!\d)(?<t>(?&type))(?<space>,\s*\d+)?>(?!\s*,)'
    with: *pointee
    rewrite: "${t}, !llvm.ptr${space}"
    example: "%p = llvm.alloca %i x f32 : (i32) -> !llvm.ptr<f32>\nllvm.store %f, %p : !llvm.ptr<f32>"
  - old: *typed-pointer
    gone: 18
    new: *opaque-pointer
    find:
      - 'llvm\.getelementptr\s[^:\n]*:\s*\K\(!llvm\.ptr<(?!\d)(?<t>(?&type))(?<space>,\s*\d+)?>'
      - '(?<rest>(?:,\s*(?&type))*\)\s*->\s*(?&type))'
    with: *pointee
    rewrite: "(!llvm.ptr${space}${rest}, ${t}"
    example: >-
      %p = llvm.inttoptr %i : i32 to !llvm.ptr<array<4 x i8>>
      %r = llvm.getelementptr %p[%i, %i] : (!llvm.ptr<array<4 x i8>>, i32, i32) -> !llvm.ptr<i8>
  - old: *typed-pointer
    gone: 18
    new: *opaque-pointer
    find: '(?<![\w.])(?<name>(?:!llvm\.)?ptr)<(?![\d#])(?&type)(?<space>,\s*\d+)?>'
    with: *pointee
    rewrite: ${name}${space}
    example: "%r = llvm.mlir.undef : !llvm.struct<(ptr<f32>, ptr<f32, 3>)>"
  - old: "`llvm.mlir.null`"
    gone: 18
    new: "`llvm.mlir.zero`"
    find: 'llvm\.mlir\.null\b'
    rewrite: llvm.mlir.zero
    example: "%r = llvm.mlir.null : !llvm.ptr<i8>"
  - old: a variadic `llvm.call` without the callee's type
    gone: 18
    new: "`vararg(!llvm.func<...>)` after the operands"
    find: '(?<call>llvm\.call @printf\([^)]*\))(?!\s*vararg)'
    if: 'llvm\.func @printf\([^)]*\.\.\.\)'
    rewrite: "${call} vararg(!llvm.func<i32 (ptr, ...)>)"
    module: |-
      llvm.func @printf(!llvm.ptr, ...) -> i32
      llvm.func @f(%p: !llvm.ptr) {
        %r = llvm.call @printf(%p) : (!llvm.ptr) -> i32
        llvm.return
      }
  - old: an indirect `llvm.call` without the type of its pointer
    gone: 17
    new: "`!llvm.ptr` before the function's type"
    find: '(?<call>llvm\.call (?&value)\([^)]*\)\s*(?&braces)?\s*:\s*)(?=\()'
    rewrite: "${call}!llvm.ptr, "
    example: "%p = llvm.mlir.zero : !llvm.ptr\n%r = llvm.call %p(%f) : (f32) -> f32"
  - old: "`llvm.intr.assume` without operand bundles"
    gone: 20
    new: "`llvm.intr.assume %condition : i1`"
    find: '"llvm\.intr\.assume"\((?<condition>(?&value))\)\s*:\s*\(i1\)\s*->\s*\(\)'
    rewrite: "llvm.intr.assume ${condition} : i1"
    example: '"llvm.intr.assume"(%b) : (i1) -> ()'
  - old: "`!llvm.vec`"
    gone: 21
    new: the builtin `vector`
    find: '!llvm\.vec<(?<size>(?:\?\s*x\s*)?\d+)\s*x\s*(?<t>(?&type))>'
    with: {size: ['\?\s*x\s*(\d+)', '[${1}]'], t: ['^ptr', '!llvm.ptr']}
    rewrite: vector<${size}x${t}>
    example: "%r = llvm.mlir.undef : !llvm.vec<4 x ptr>"
  - old: "`llvm.intr.experimental.stepvector`"
    gone: 20
    new: "`llvm.intr.stepvector`"
    find: 'llvm\.intr\.experimental\.stepvector\b'
    rewrite: llvm.intr.stepvector
    example: "%r = llvm.intr.experimental.stepvector : vector<4xi32>"
  - old: "`llvm.metadata`"
    gone: 18
    new: "attributes such as `#llvm.access_group` and `#llvm.tbaa_tag`"
    find: '(?&op)\Kllvm\.(?:metadata|access_group|alias_scope\w*|tbaa_\w+)(?= @)'
    module: "llvm.metadata @groups {\n  llvm.access_group @first\n}"

  # omp
  - old: "`omp.${old}`"
    gone: 19
    new: "`omp.${name}`"
    find: 'omp\.(?<old>(?<name>ordered_region|reduction\.declare|cancellationpoint))\b'
    with: {name: [ordered_region, ordered.region, reduction.declare, declare_reduction, npoint, n_point]}
    rewrite: omp.${name}
    example: "omp.ordered_region {\n  omp.terminator\n}"
  - old: "`omp.terminator` after an `omp.loop_nest`"
    gone: 20
    new: "nothing: the op around the loop has no terminator"
    find: 'omp\.loop_nest[^{]*(?&braces)\s*\Komp\.terminator'
    rewrite: ""
    example: |-
      omp.wsloop {
        omp.loop_nest (%k) : index = (%n) to (%n) step (%n) {
          omp.yield
        }
        omp.terminator
      }
  - old: "`omp.simdloop`"
    gone: 19
    new: "`omp.simd`, with an `omp.loop_nest` inside it"
    find: 'omp\.simdloop\b'
    example: "omp.simdloop for (%k) : index = (%n) to (%n) step (%n) {\n  omp.yield\n}"
  - old: "`omp.wsloop` with its own bounds"
    gone: 19
    new: an `omp.loop_nest` inside it
    find: 'omp\.wsloop(?=\s+(?:[^{\n]*\s)?for\s*\()'
    example: "omp.wsloop for (%k) : index = (%n) to (%n) step (%n) {\n  omp.yield\n}"

  # tosa
  - old: "`tosa.${old}`"
    gone: 21
    new: "`tosa.${name}`"
    find: 'tosa\.(?<old>(?<name>int_div|reduce_prod))\b'
    with: {name: [int_div, intdiv, reduce_prod, reduce_product]}
    rewrite: tosa.${name}
    example: "%r = tosa.reduce_prod %t {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>"
  - old: "`tosa.div`"
    gone: 19
    new: "`tosa.intdiv`"
    find: 'tosa\.div\b'
    rewrite: tosa.intdiv
    example: "%e = tensor.empty() : tensor<4xi32>\n%r = \"tosa.div\"(%e, %e) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>"
  - old: "`tosa.variable.${name}`"
    gone: 21
    new: "`tosa.variable_${name}`"
    find: 'tosa\.variable\.(?<name>read|write)\b'
    rewrite: tosa.variable_${name}
    module: |-
      tosa.variable @total = dense<0.0> : tensor<1xf32>
      func.func @f() {
        %r = tosa.variable.read @total : tensor<1xf32>
        return
      }
  - old: the attribute `value` of `tosa.const`
    gone: 21
    new: "`values`"
    find: 'tosa\.const(?:"\(\)|_shape)\s*<?\{\s*\Kvalue(?=\s*=)'
    rewrite: values
    example: '%r = "tosa.const"() {value = dense<1.0> : tensor<4xf32>} : () -> tensor<4xf32>'
  - old: a 64-bit `axis`
    gone: 18
    new: an `i32`
    find: 'tosa\.\w+[^{\n]*\{[^}]*?\baxis\s*=\s*\K(?<axis>\d+)(?:\s*:\s*i64|(?=\s*[,}]))'
    rewrite: "${axis} : i32"
    example: '%r = "tosa.reduce_sum"(%t) {axis = 0 : i64} : (tensor<4xf32>) -> tensor<1xf32>'
  - old: a list as the attribute `${name}`
    gone: 16
    new: "`array<i64: ...>`"
    find: 'tosa\.\w+[^{\n]*\{[^}]*?\b\K(?<name>(?:out_)?pad|stride|dilation|kernel)\s*=\s*\[(?<items>[-\d, ]+)\]'
    rewrite: "${name} = array<i64: ${items}>"
    example: >-
      %e = tensor.empty() : tensor<1x2x2x1xf32>
      %r = "tosa.max_pool2d"(%e) {kernel = [1, 1], pad = [0, 0, 0, 0], stride = [1, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  - old: a string as the attribute `${name}`
    gone: 22
    new: "`#tosa.${kind}<${case}>`"
    find: 'tosa\.\w+[^{\n]*\{[^}]*?\b\K(?<kind>(?<name>(?:nan_|rounding_)?mode))\s*=\s*"(?<case>[A-Z_]+)"'
    with: {kind: ['\Amode', resize_mode]}
    rewrite: "${name} = #tosa.${kind}<${case}>"
    example: '%r = "tosa.maximum"(%t, %t) <{nan_mode = "IGNORE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>'

  # Each of these matches a whole op, in its generic or its own syntax, from four pieces: the result,
  # the name, the operands, and the attributes with the types.
  - old: "`tosa.${name}` with its shape as an attribute"
    gone: 21
    new: an operand from `tosa.const_shape`
    find:
      - &tosa-result '(?<result>(?&value))\s*=\s*"?tosa\.'
      - '(?<name>reshape|tile)'
      - &one-operand '"?\s*\(?(?<input>(?&value))'
      - &tosa-types '\)?\s*(?<attributes>(?:<?(?&braces)>?\s*)*+):\s*\((?<types>(?<first>tensor(?&angles))(?:,\s*(?<second>(?&type)))?(?:,\s*(?<third>(?&type)))?)\)\s*->\s*(?|(?<out>(?&type))|\((?<out>(?&type))\))'
    with: {attributes: ['\bmultiples\b', new_shape, '-9223372036854775808', '-1']}
    rewrite: >-
      %shape${line} = ${attributes.new_shape|items|shape}
      ${result} = tosa.${name} ${input}, %shape${line} : (${first}, ${attributes.new_shape|items|shape-type}) -> ${out}
    example: |-
      %r = "tosa.reshape"(%t) {new_shape = [2, 2]} : (tensor<4xf32>) -> tensor<2x2xf32>
      %s = "tosa.tile"(%t) <{multiples = array<i64: 2>}> : (tensor<4xf32>) -> tensor<8xf32>
  - old: "`tosa.slice` with its start and size as attributes"
    gone: 21
    new: two operands from `tosa.const_shape`
    find: [*tosa-result, slice, *one-operand, *tosa-types]
    rewrite: >-
      %start${line} = ${attributes.start|items|shape}
      %size${line} = ${attributes.size|items|shape}
      ${result} = tosa.slice ${input}, %start${line}, %size${line}
      : (${first}, ${attributes.start|items|shape-type}, ${attributes.size|items|shape-type}) -> ${out}
    example: "%r = tosa.slice %u {size = array<i64: 1, 2>, start = array<i64: 0, 1>} : (tensor<2x4xf32>) -> tensor<1x2xf32>"
  - old: "`tosa.resize` with its scale, offset and border as attributes"
    gone: 21
    new: three operands from `tosa.const_shape`
    find: [*tosa-result, 'resize(?=[^}]*\bborder\b)', *one-operand, *tosa-types]
    rewrite: >-
      %scale${line} = ${attributes.scale|items|shape}
      %offset${line} = ${attributes.offset|items|shape}
      %border${line} = ${attributes.border|items|shape}
      ${result} = tosa.resize ${input}, %scale${line}, %offset${line}, %border${line} {${attributes|others|closed}}
      : (${first}, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<1x2x2x1xf32>
      %r = "tosa.resize"(%e) {border = [0, 0], mode = "BILINEAR", offset = [0, 0], scale = [2, 1, 2, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x3x3x1xf32>
  - old: "`tosa.transpose` with its permutation as an operand"
    gone: 21
    new: "the attribute `perms = array<i32: ...>`"
    find: [*tosa-result, transpose, &two-operands '"?\s*\(?(?<input>(?&value)),\s*(?<other>(?&value))', *tosa-types]
    rewrite: "${result} = tosa.transpose ${input} {perms = array<i32: ${*other|items}>} : (${first}) -> ${out}"
    example: |-
      %p = arith.constant dense<[1, 0]> : tensor<2xi32>
      %r = tosa.transpose %u, %p : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  - old: &old-padding "`tosa.pad` with a tensor as its padding"
    gone: 21
    new: &new-padding a `tosa.const_shape` with two items for each dimension, and the value to pad with in a tensor of one element
    find: [*tosa-result, &tensor-padded 'pad(?![^%]*%[^%]*%[^=]*!tosa\.shape)', *two-operands, '(?=[^%]*?\(tensor<(?<both>(?&dims)))', *tosa-types]
    with: &padding {both: ['[^x]+x', '0,0,', ',\z', '']}
    rewrite: >-
      %padding${line} = tosa.const_shape {values = dense<${*other|items|listed}> : tensor<${#both}xindex>} : () -> !tosa.shape<${#both}>
      %filler${line} = "tosa.const"() {values = dense<${attributes.input_zp|items|or-zero}${first|element|fraction}>
      : ${first|element|one-element}} : () -> ${first|element|one-element}
      ${result} = tosa.pad ${input}, %padding${line}, %filler${line} : (${first}, !tosa.shape<${#both}>, ${first|element|one-element}) -> ${out}
    example: |-
      %p = "tosa.const"() {value = dense<1> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
      %r = "tosa.pad"(%u, %p) : (tensor<2x4xf32>, tensor<2x2xi32>) -> tensor<4x6xf32>
  - old: *old-padding
    gone: 21
    new: *new-padding
    find: [*tosa-result, *tensor-padded, *two-operands, ',\s*(?<filler>(?&value))(?=[^%]*?\(tensor<(?<both>(?&dims)))', *tosa-types]
    with: *padding
    rewrite: >-
      %padding${line} = tosa.const_shape {values = dense<${*other|items|listed}> : tensor<${#both}xindex>} : () -> !tosa.shape<${#both}>
      %filler${line} = "tosa.const"() {values = dense<${*filler}> : ${third|element|one-element}} : () -> ${third|element|one-element}
      ${result} = tosa.pad ${input}, %padding${line}, %filler${line} : (${first}, !tosa.shape<${#both}>, ${third|element|one-element}) -> ${out}
    example: |-
      %p = arith.constant dense<[[1, 2]]> : tensor<1x2xi64>
      %c = arith.constant dense<0.5> : tensor<f32>
      %r = tosa.pad %t, %p, %c : (tensor<4xf32>, tensor<1x2xi64>, tensor<f32>) -> tensor<7xf32>
  - old: &two-ranks "`tosa.${name}` on tensors of different rank"
    gone: 20
    new: &one-rank a `tosa.reshape` that puts sizes of 1 in front
    find:
      - *tosa-result
      - &broadcasts '(?<name>add|sub|mul|intdiv|pow|m(?:ax|in)imum|equal|greater(?:_equal)?|(?:bitwise|logical)_(?:and|x?or)|\w+_shift)'
      - *two-operands
      - '(?=[^%]*?\(tensor<(?<more>(?:[\d?]+x)+?)(?&same_rank)[a-z])'
      - *tosa-types
    rewrite: >-
      %ranks${line} = ${second|widened|sizes|shape}
      %wide${line} = tosa.reshape ${other}, %ranks${line} : (${second}, ${second|widened|sizes|shape-type}) -> ${second|widened}
      ${result} = tosa.${name} ${input}, %wide${line} ${attributes|others|closed|braced}: (${first}, ${second|widened}) -> ${out}
    example: |-
      %r = "tosa.mul"(%u, %t) {shift = 0 : i8} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  - old: *two-ranks
    gone: 20
    new: *one-rank
    find: [*tosa-result, *broadcasts, *two-operands, '(?=[^%]*?\(tensor<(?&same_rank)(?<more>(?:[\d?]+x)++))', *tosa-types]
    rewrite: >-
      %ranks${line} = ${first|widened|sizes|shape}
      %wide${line} = tosa.reshape ${input}, %ranks${line} : (${first}, ${first|widened|sizes|shape-type}) -> ${first|widened}
      ${result} = tosa.${name} %wide${line}, ${other} ${attributes|others|closed|braced}: (${first|widened}, ${second}) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<f32>
      %r = tosa.sub %e, %u : (tensor<f32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  - old: "`tosa.mul` with its shift as an attribute"
    gone: 21
    new: a third operand
    find: [*tosa-result, mul, *two-operands, *tosa-types]
    rewrite: >-
      %shift${line} = "tosa.const"() {values = dense<${attributes.shift|items|or-zero}> : tensor<1xi8>} : () -> tensor<1xi8>
      ${result} = tosa.mul ${input}, ${other}, %shift${line} : (${types}, tensor<1xi8>) -> ${out}
    example: "%r = tosa.mul %t, %t {shift = 0 : i8} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"
  - old: "`tosa.${name}` without `acc_type`"
    gone: 20
    new: the type in which it adds up
    find:
      - 'tosa\.(?<name>(?:depthwise_|transpose_)?conv[23]d|avg_pool2d)\b[^{\n]*\{\K(?![^}]*acc_type)'
      - '(?<key>\s*\w+)(?=(?:[^{}]|(?&braces))*+\}[^(]*\([^)]*\)\s*->\s*\(?(?<out>tensor(?&angles)))'
    rewrite: "acc_type = ${out|element|accumulator}, ${key}"
    example: |-
      %e = tensor.empty() : tensor<1x2x2x1xf32>
      %r = "tosa.avg_pool2d"(%e) {kernel = [1, 1], pad = [0, 0, 0, 0], stride = [1, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  - old: &no-zero-points "`tosa.${name}` without operands for its zero points"
    gone: 21
    new: two more operands
    find: [*tosa-result, '(?<name>avg_pool2d|negate)', *one-operand, *tosa-types]
    rewrite: >-
      %input_zp${line} = "tosa.const"() {values = dense<${attributes.input_zp|items|or-zero}${first|element|fraction}>
      : ${first|element|one-element}} : () -> ${first|element|one-element}
      %output_zp${line} = "tosa.const"() {values = dense<${attributes.output_zp|items|or-zero}${first|element|fraction}>
      : ${first|element|one-element}} : () -> ${first|element|one-element}
      ${result} = tosa.${name} ${input}, %input_zp${line}, %output_zp${line} ${attributes|others|closed|braced}:
      (${first}, ${first|element|one-element}, ${first|element|one-element}) -> ${out}
    example: "%r = tosa.negate %t : (tensor<4xf32>) -> tensor<4xf32>"
  - old: *no-zero-points
    gone: 21
    new: two more operands
    find:
      - *tosa-result
      - '(?|(?<name>matmul)"?\s*\(?(?<operands>(?&value),\s*(?&value))'
      - '|(?<name>(?:depthwise_|transpose_)?conv[23]d)"?\s*\(?(?<operands>(?:(?&value),\s*){2}(?&value)))'
      - *tosa-types
    with: {attributes: ['\ba_zp', input_zp, '\bb_zp', weight_zp]}
    rewrite: >-
      %input_zp${line} = "tosa.const"() {values = dense<${attributes.input_zp|items|or-zero}${first|element|fraction}>
      : ${first|element|one-element}} : () -> ${first|element|one-element}
      %weight_zp${line} = "tosa.const"() {values = dense<${attributes.weight_zp|items|or-zero}${second|element|fraction}>
      : ${second|element|one-element}} : () -> ${second|element|one-element}
      ${result} = tosa.${name} ${operands}, %input_zp${line}, %weight_zp${line} ${attributes|others|closed|braced}:
      (${types}, ${first|element|one-element}, ${second|element|one-element}) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<1x2x2xi8>
      %r = tosa.matmul %e, %e {quantization_info = #tosa.matmul_quant<a_zp = 1, b_zp = -2>} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  - old: "`tosa.fully_connected`"
    gone: 21
    new: "`tosa.conv2d` with a 1x1 kernel, between reshapes"
    find: [*tosa-result, fully_connected, *two-operands, ',\s*(?<bias>(?&value))', *tosa-types]
    rewrite: >-
      %rows_shape${line} = ${first|as-image|sizes|shape}
      %rows${line} = tosa.reshape ${input}, %rows_shape${line} : (${first}, !tosa.shape<4>) -> ${first|as-image}
      %kernel_shape${line} = ${second|as-image|sizes|shape}
      %kernel${line} = tosa.reshape ${other}, %kernel_shape${line} : (${second}, !tosa.shape<4>) -> ${second|as-image}
      %input_zp${line} = "tosa.const"() {values = dense<${attributes.input_zp|items|or-zero}${first|element|fraction}>
      : ${first|element|one-element}} : () -> ${first|element|one-element}
      %weight_zp${line} = "tosa.const"() {values = dense<${attributes.weight_zp|items|or-zero}${second|element|fraction}>
      : ${second|element|one-element}} : () -> ${second|element|one-element}
      %sums${line} = tosa.conv2d %rows${line}, %kernel${line}, ${bias}, %input_zp${line}, %weight_zp${line}
      {acc_type = ${out|element|accumulator}, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (${first|as-image}, ${second|as-image}, ${third}, ${first|element|one-element}, ${second|element|one-element}) -> ${out|as-image}
      %shape${line} = ${out|sizes|shape}
      ${result} = tosa.reshape %sums${line}, %shape${line} : (${out|as-image}, !tosa.shape<2>) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<2xf32>
      %r = tosa.fully_connected %u, %u, %e : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  - old: "`tosa.rescale` with its multipliers, shifts and zero points as attributes"
    gone: 21
    new: four more operands, and a `rounding_mode`
    find: [*tosa-result, rescale, *one-operand, '(?<signs>', *tosa-types, ')']
    rewrite: >-
      %multiplier${line} = "tosa.const"() {values = dense<[${attributes.multiplier|items}]>
      : tensor<${#attributes.multiplier}x${attributes.scale32|multiplier}>} : () -> tensor<${#attributes.multiplier}x${attributes.scale32|multiplier}>
      %shift${line} = "tosa.const"() {values = dense<[${attributes.shift|items}]> : tensor<${#attributes.shift}xi8>} : () -> tensor<${#attributes.shift}xi8>
      %input_zp${line} = "tosa.const"() {values = dense<${attributes.input_zp|items}> : ${first|element|one-element}} : () -> ${first|element|one-element}
      %output_zp${line} = "tosa.const"() {values = dense<${attributes.output_zp|items}> : ${out|element|one-element}} : () -> ${out|element|one-element}
      ${result} = tosa.rescale ${input}, %multiplier${line}, %shift${line}, %input_zp${line}, %output_zp${line}
      {input_unsigned = ${signs|unsigned-input}, output_unsigned = ${signs|unsigned-output},
      per_channel = ${attributes.per_channel}, rounding_mode = ${attributes.double_round|rounding}, scale32 = ${attributes.scale32}}
      : (${first}, tensor<${#attributes.multiplier}x${attributes.scale32|multiplier}>, tensor<${#attributes.shift}xi8>,
      ${first|element|one-element}, ${out|element|one-element}) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<2xi32>
      %r = tosa.rescale %e {double_round = true, input_zp = 0 : i32, multiplier = [1073741824 : i32], output_zp = -3 : i32, per_channel = false, scale32 = true, shift = array<i8: 32>} : (tensor<2xi32>) -> tensor<2xi8>
  - old: the attribute `double_round`
    gone: 21
    new: "`rounding_mode`"
    find: 'tosa\.apply_scale[^{\n]*\{\s*\Kdouble_round\s*=\s*(?<double>true|false)'
    rewrite: rounding_mode = ${double|rounding}
    example: "%s = arith.constant 31 : i8\n%r = tosa.apply_scale %i, %i, %s {double_round = false} : (i32, i32, i8) -> i32"
  - old: "`tosa.reluN`"
    gone: 16
    new: "`tosa.clamp`"
    find: 'tosa\.reluN(?<operand>[^{\n]*\{)'
    rewrite: "tosa.clamp${operand}min_fp = 0.0 : f32, min_int = 0 : i64, "
    example: '%r = "tosa.reluN"(%t) {max_int = 6 : i64, max_fp = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>'
  - old: &old-clamp "`tosa.clamp` with bounds for both integers and floats"
    gone: 21
    new: &new-clamp "`min_val` and `max_val`, of the element's type"
    # The bits of an f32 are another number in any other type.
    find: [*tosa-result, 'clamp(?=[^}]*\bmin_fp\b[^}]*\}[^(]*\(tensor<(?&dims)b?f\d)(?![^}]*= 0x[^(]*\(tensor<(?&dims)(?!f32))', *one-operand, *tosa-types]
    rewrite: >-
      ${result} = tosa.clamp ${input} {min_val = ${attributes.min_fp|items} : ${first|element},
      max_val = ${attributes.max_fp|items} : ${first|element}${attributes.nan_mode|nan-mode}} : (${first}) -> ${out}
    example: "%r = tosa.clamp %t {min_int = 0 : i64, max_int = 6 : i64, min_fp = 0.0 : f32, max_fp = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>"
  - old: *old-clamp
    gone: 21
    new: *new-clamp
    find: [*tosa-result, 'clamp(?=[^}]*\bmin_int\b[^}]*\}[^(]*\(tensor<(?&dims)i\d)', *one-operand, '(?<bounds>', *tosa-types, ')']
    rewrite: >-
      ${result} = tosa.clamp ${input} {min_val = ${bounds|lowest|saturated}, max_val = ${bounds|highest|saturated}} : (${first}) -> ${out}
    example: |-
      %e = tensor.empty() : tensor<2xi8>
      %r = tosa.clamp %e {min_int = -5 : i64, max_int = 200 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>

  # sparse_tensor
  - old: an encoding with a list of level types
    gone: 18
    new: "`map = (d0, d1) -> (d0 : dense, d1 : compressed)`"
    find: '#sparse_tensor\.encoding<\{\s*\K(?:dimLevelType|lvlTypes)\s*=\s*\[\s*(?<names>(?<levels>"(?:dense|compressed)"(?:,\s*"(?:dense|compressed)"){0,2}))\s*\](?![^}]*affine_map)'
    with:
      levels: ['\A"(\w+)"', 'd0 : ${1}', '\A([^"]*)"(\w+)"', '${1}d1 : ${2}', '"(\w+)"', 'd2 : ${1}']
      names: ['\A"\w+"', d0, '\A([^"]*)"\w+"', '${1}d1', '"\w+"', d2]
    rewrite: map = (${names}) -> (${levels})
    module: '#rows = #sparse_tensor.encoding<{ lvlTypes = [ "dense", "compressed" ] }>'
  - old: an encoding with a list of level types
    gone: 18
    new: "`map = (d0, d1) -> (d0 : dense, d1 : compressed)`"
    find: '\b(?:dimLevelType|lvlTypes)(?=\s*=\s*\[)'
    module: '#pairs = #sparse_tensor.encoding<{ lvlTypes = [ "compressed-nu", "singleton" ] }>'
  - old: "`${old}`"
    gone: 17
    new: "`${name}`"
    find: '\b(?<old>(?<name>pointerBitWidth|indexBitWidth))(?=\s*=)'
    if: '#sparse_tensor\.encoding'
    with: {name: [pointerBitWidth, posWidth, indexBitWidth, crdWidth]}
    rewrite: ${name}
    module: '#row = #sparse_tensor.encoding<{ dimLevelType = [ "compressed" ], pointerBitWidth = 32 }>'
  - old: "`sparse_tensor.${old}`"
    gone: 17
    new: "`sparse_tensor.${name}`, with the attribute `level`"
    find: 'sparse_tensor\.(?<old>(?<name>pointers|indices(?:_buffer)?))\b'
    with: {name: [pointers, positions, indices, coordinates]}
    example: "%r = sparse_tensor.pointers %t {dimension = 0 : index} : tensor<4xf32> to memref<?xindex>"
  - old: "`sparse_tensor.release`"
    gone: 15
    new: "`bufferization.dealloc_tensor`"
    find: 'sparse_tensor\.release\b'
    rewrite: bufferization.dealloc_tensor
    example: "sparse_tensor.release %t : tensor<4xf32>"
  - old: "`sparse_tensor.init`"
    gone: 15
    new: "`tensor.empty`"
    find: 'sparse_tensor\.init\b'
    example: "%r = sparse_tensor.init [%n] : tensor<?xf32>"
  - old: "`sparse_tensor.insert`"
    gone: 19
    new: "`tensor.insert`"
    unsafe: true
    note: that takes the coordinates of dimensions and not of levels, and only its result has the new element
    find: '(?<result>(?&value))\s*=\s*\Ksparse_tensor\.insert\b(?=(?:[^%f]++|f(?!unc\.func)|%)*?\k<result>(?![\w.$#-]|\s*=))'
    rewrite: tensor.insert
    example: "%r = sparse_tensor.insert %f into %t[%n] : tensor<4xf32>\n%s = tensor.extract %r[%n] : tensor<4xf32>"
  - old: "`sparse_tensor.insert`"
    gone: 19
    new: "`tensor.insert`, and pass its result to whatever reads the tensor next, through `iter_args` in a loop"
    note: the old op changed its operand; the new one does not, and is dropped if its result is unused
    find: 'sparse_tensor\.insert\b'
    example: "sparse_tensor.insert %f into %t[%n] : tensor<4xf32>\n%r = sparse_tensor.insert %f into %t[%n] : tensor<4xf32>"
  - old: "`sparse_tensor.${old}`"
    gone: 18
    new: "`sparse_tensor.${name}`, which lists the levels' arrays first"
    find: 'sparse_tensor\.(?<old>(?<name>(?:un)?pack))\b'
    with: {name: [unpack, disassemble, pack, assemble]}
    example: "%r = sparse_tensor.pack %t, %u : tensor<4xf32>, tensor<2x4xf32> to tensor<4xf32>"

  # mesh
  - old: the `mesh` dialect
    gone: 22
    new: "`shard`, in which a mesh is a `shard.grid`"
    find: '(?&op)\Kmesh\.\w+'
    module: "mesh.mesh @devices(shape = 2)"

# Forms that parse, and that a pass refuses with a message that `error` matches. No pipeline is at fault.
refused:
  - old: &unrestricted "`bufferization.to_tensor` without `restrict`"
    error: &needs-restrict to_tensor ops without `restrict`
    new: &restricted "`restrict` after its operand, which promises that no other tensor is made from that buffer"
    unless: '(?s)to_tensor\b.*to_tensor\b|\bmaterialize_in_destination\b'
    find: &to-tensor '(?<head>bufferization\.to_tensor\s+(?&value))(?![\w.$#-]|\s*restrict)'
    rewrite: ${head} restrict
  - old: *unrestricted
    error: *needs-restrict
    new: *restricted
    unsafe: true
    note: the module makes several tensors from buffers, and passlint cannot tell that those differ
    find: *to-tensor
    rewrite: ${head} restrict
  - old: a printer whose tensor is not marked as read-only
    error: (tensor\.cast|func\.call)' op not bufferizable under the given constraints
    new: '`{bufferization.access = "read"}` after the type of its argument'
    note: a declared function is taken to write into its operands, and an unranked tensor cannot be copied for it
    find: '(?<head>func\.func\s+private\s+@printMemref\w*\s*\((?:\s*(?&value)\s*:)?\s*tensor<\*x[^()]*>)(?=\s*\))'
    rewrite: '${head} {bufferization.access = "read"}'

# Characters that copying from a page, a mail or another language leaves behind.
strays:
  - old: a stray `${mark}`
    find: '(?:[>)\]}]|\b(?:[if]\d+|index|return))\K(?<mark>[.;])(?=[ \t\r]*$)'
    rewrite: ""
    example: "%r = arith.addf %f, %f : f32;"
  - old: a space that is not ASCII
    find: '(?&string)(*SKIP)(*FAIL)|\xC2\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE3\x80\x80'
    rewrite: " "
    example: "%r =\u00A0arith.addf %f, %f : f32"
  - old: a typographic quote
    find: '(?&string)(*SKIP)(*FAIL)|\xE2\x80[\x9C\x9D]'
    rewrite: '"'
    example: "cf.assert %b, \u201Cno\u201D"
  - old: a Markdown code fence
    find: '^[ \t]*\K```\w*(?=[ \t\r]*$)'
    rewrite: ""
    module: "```mlir\nmodule {}\n```"
