sources += files(
  'diagnosis.c',
  'idle_passes.c',
  'pass_jobs.c',
  'predict.c',
  'predict_casts.c',
  'predict_doubts.c',
  'predict_products.c',
  'predict_regions.c',
  'predict_targets.c',
  'record.c',
  'stuck.c',
  'tracer.c',
)
tests += [
  'trace/predict_test.c',
]
