sources += files(
  'casts.c',
  'chart.c',
  'chart_view.c',
  'life.c',
  'log.c',
  'log_match.c',
  'log_text.c',
  'mending.c',
  'snapshot.c',
  'story.c',
  'telling.c',
)
