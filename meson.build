project(
  'passlint',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'b_pie=false', 'b_staticpic=false'],
)

# There is no C++ of our own, but MLIR needs the C++ driver to link.
add_languages('cpp', native: false)
cc = meson.get_compiler('c')

llvm_config = find_program(get_option('llvm_config'), 'llvm-config-22', 'llvm-config')
llvm_bin = run_command(llvm_config, '--bindir', check: true).stdout().strip()
llvm_lib = run_command(llvm_config, '--libdir', check: true).stdout().strip()
llvm_include = run_command(llvm_config, '--includedir', check: true).stdout().strip()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPASSLINT_VERSION="@0@"'.format(meson.project_version()),
  '-DMLIR_LIBRARY_DIR="@0@"'.format(llvm_lib),
  '-isystem' + llvm_include,
  language: 'c',
)

# The C API ships only as archives.
mlir_link = ['-L' + llvm_lib, '-Wl,-rpath,' + llvm_lib]
foreach name : [
  'MLIRCAPIRegisterEverything',
  'MLIRCAPIExecutionEngine',
  'MLIRCAPITarget',
  'MLIRCAPIGPU',
  'MLIRCAPIIR',
  'MLIRExecutionEngine',
  'MLIRExecutionEngineUtils',
  'MLIR',
  'LLVM',
]
  mlir_link += '-l' + name
endforeach
if get_option('archives')
  # Loading the shared MLIR and LLVM takes longer than checking a small module does.
  mlir_link = ['-fuse-ld=lld', '-B' + llvm_bin, '-static-libgcc']
  mlir_link += ['-Wl,--gc-sections,--icf=all,-O1']
  mlir_link += run_command(
    'find', llvm_lib + '/', '-maxdepth', '1', '-regex', '.*/lib\\(MLIR\\|LLVM\\).*\\.a', check: true,
  ).stdout().split()
  mlir_link += ['-l:libz.a', '-l:libzstd.a', '-l:libstdc++.a']
endif
mlir_link += '-Wl,--export-dynamic-symbol=shm_open' # see src/exec/confine.c
mlir = declare_dependency(link_args: mlir_link)

yaml = dependency('yaml-0.1')
xxhash = dependency('libxxhash')
libraries = [
  yaml,
  xxhash,
  dependency('libpcre2-8'),
  dependency('jansson'),
  cc.find_library('m'),
  mlir,
]

subdir('src')
