sources += files(
  'formats.c',
  'json.c',
  'json_value.c',
  'report.c',
  'style.c',
  'text.c',
  'unicode.c',
)
