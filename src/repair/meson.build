sources += files(
  'build.c',
  'chip.c',
  'cross_check.c',
  'fix.c',
  'judge.c',
  'minimize.c',
  'module_fix.c',
  'search.c',
  'take_back.c',
  'treatment.c',
)
tests += [
  'repair/build_test.c',
  'repair/fix_test.c',
  'repair/properties_test.c',
  'repair/search_test.c',
  'repair/treatment_test.c',
]
