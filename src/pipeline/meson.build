sources += files(
  'diff.c',
  'edit.c',
  'parse.c',
  'pipeline.c',
  'print.c',
  'target.c',
)
tests += [
  'pipeline/diff_test.c',
  'pipeline/parse_test.c',
]
