sources += files(
  'catalog.c',
  'expand.c',
  'op_registry.c',
  'releases.c',
  'targets.c',
)
tests += [
  'catalog/catalog_test.c',
]
