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

get_mlir = '''Install it with `apt install libmlir-22-dev llvm-22-dev`, or get conda-forge's `mlir=22`
and name its llvm-config with -Dllvm_config=PATH. docs/installing.md has the steps.'''
named = get_option('llvm_config')
llvm_config = find_program(named != '' ? named : ['llvm-config-22', 'llvm-config'], required: false)
if not llvm_config.found()
  error('passlint needs MLIR 22, and there is no @0@.\n'.format(named != '' ? named : 'llvm-config') + get_mlir)
endif
llvm_version = run_command(llvm_config, '--version', check: true).stdout().strip().split('.')
llvm_bin = run_command(llvm_config, '--bindir', check: true).stdout().strip()
llvm_lib = run_command(llvm_config, '--libdir', check: true).stdout().strip()
llvm_include = run_command(llvm_config, '--includedir', check: true).stdout().strip()
if llvm_version[0] != '22'
  error('passlint needs MLIR 22, and @0@ is of release @1@.\n'.format(llvm_config.full_path(), llvm_version[0]) + get_mlir)
elif not import('fs').exists(llvm_lib / 'libMLIRCAPIIR.a')
  error('@0@ holds LLVM, but not MLIR.\n'.format(llvm_lib) + get_mlir)
endif

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPASSLINT_VERSION="@0@"'.format(meson.project_version()),
  '-DMLIR_LIBRARY_DIR="@0@"'.format(llvm_lib),
  '-isystem' + llvm_include,
  language: 'c',
)

shared_mlir = 'libMLIR.so.22.' + llvm_version[1] # conda-forge has no libMLIR.so
find_archives = ['find', llvm_lib + '/', '-maxdepth', '1', '-regex']
mlir_link = ['-L' + llvm_lib, '-Wl,-rpath,' + llvm_lib]
if get_option('archives')
  # Loading the shared MLIR and LLVM takes longer than checking a small module does.
  mlir_link = ['-fuse-ld=lld', '-B' + llvm_bin, '-static-libgcc']
  # Position-independent code would have 380,000 addresses to relocate at each start.
  mlir_link += ['-no-pie', '-Wl,--gc-sections,--icf=all,-O1,--strip-debug']
  mlir_link += '-Wl,-z,keep-text-section-prefix' # static constructors share their pages
  mlir_link += '-Wl,--no-mmap-output-file' # it is then cached in large pages, which map faster
  mlir_link += run_command(find_archives, '.*/lib\\(MLIR\\|LLVM\\).*\\.a', check: true).stdout().split()
  mlir_link += ['-l:libz.a', '-l:libzstd.a', '-l:libstdc++.a']
elif import('fs').exists(llvm_lib / shared_mlir)
  # The C API ships only as archives.
  foreach name : ['RegisterEverything', 'ExecutionEngine', 'Target', 'GPU', 'Linalg', 'LLVM', 'SparseTensor', 'TransformDialectTransforms', 'Transforms', 'IR']
    mlir_link += '-lMLIRCAPI' + name
  endforeach
  mlir_link += ['-lMLIRExecutionEngine', '-lMLIRExecutionEngineUtils', '-l:' + shared_mlir, '-lLLVM']
else
  # An MLIR that was built from source has no shared library unless it was asked for one.
  mlir_link += run_command(find_archives, '.*/libMLIR.*\\.a', check: true).stdout().split()
  mlir_link += run_command(llvm_config, '--libs', '--system-libs', check: true).stdout().split()
endif
mlir_link += '-Wl,--export-dynamic-symbol=shm_open' # see src/exec/confine.c
mlir = declare_dependency(link_args: mlir_link)

lacking = []
foreach name, packages : {
  'yaml-0.1': 'libyaml-dev or yaml',
  'libxxhash': 'libxxhash-dev or xxhash',
  'libpcre2-8': 'libpcre2-dev or pcre2',
  'jansson': 'libjansson-dev or jansson',
  'libedit': 'libedit-dev or libedit',
  'libseccomp': 'libseccomp-dev or libseccomp',
  'SPIRV-Tools': 'spirv-tools',
}
  lacking += dependency(name, required: false).found() ? [] : [packages]
endforeach
if lacking.length() > 0
  error('passlint needs these libraries, from apt or conda-forge:\n  ' + '\n  '.join(lacking))
endif

yaml = dependency('yaml-0.1')
xxhash = dependency('libxxhash')
libraries = [
  yaml,
  xxhash,
  dependency('libpcre2-8'),
  dependency('jansson'),
  dependency('libedit'),
  dependency('SPIRV-Tools'),
  cc.find_library('m'),
  mlir,
]

subdir('src')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/passlint', strip_directory: true)
