sources += files(
  'census.c',
  'context.c',
  'module.c',
  'op.c',
  'traits.c',
)
tests += [
  'ir/census_test.c',
]
