sources += files(
  'lint.c',
  'lowering.c',
  'module_load.c',
  'rule.c',
)
