sources += files(
  'diff.c',
  'edit.c',
  'parse.c',
  'pipeline.c',
  'print.c',
  'target.c',
)
tests += [
  'pipeline/parse_test.c',
]
