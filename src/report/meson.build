sources += files(
  'concise.c',
  'diff_view.c',
  'formats.c',
  'github.c',
  'gitlab.c',
  'identity.c',
  'json.c',
  'json_value.c',
  'junit.c',
  'line_diff.c',
  'repair_result.c',
  'report.c',
  'sarif.c',
  'snippet.c',
  'style.c',
  'text.c',
  'unicode.c',
)
tests += [
  'report/formats_test.c',
  'report/line_diff_test.c',
  'report/text_test.c',
]
