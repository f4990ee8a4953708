sources += files(
  'census.c',
  'context.c',
  'module.c',
  'op.c',
  'traits.c',
)
