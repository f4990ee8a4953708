sources += files(
  'diff_view.c',
  'formats.c',
  'json.c',
  'json_value.c',
  'line_diff.c',
  'report.c',
  'snippet.c',
  'style.c',
  'text.c',
  'unicode.c',
)
tests += [
  'report/line_diff_test.c',
  'report/text_test.c',
]
