fuzz_link = ['-fsanitize=fuzzer', '-Wl,--wrap=path_join']

# Without MLIR, so it builds and starts quickly.
executable(
  'fuzz-readers',
  'fuzz.c',
  'readers.c',
  objects: library.extract_objects(reader_sources, embedded),
  include_directories: include,
  dependencies: [yaml, xxhash, dependency('libpcre2-8')],
  link_args: fuzz_link,
  link_language: 'cpp',
  build_by_default: false,
)

executable(
  'fuzz-rules',
  'fuzz.c',
  'rules.c',
  dependencies: core,
  link_args: fuzz_link,
  link_language: 'cpp',
  build_by_default: false,
)
