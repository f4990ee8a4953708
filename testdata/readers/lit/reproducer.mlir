module {
  func.func private @f()
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse), canonicalize{  max-iterations=10 region-simplify=normal})",
      disable_threading: false,
      verify_each: true
    }
  }
#-}
