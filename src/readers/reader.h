// What the readers have in common. A reader takes one file and adds the pipelines that it finds.
//
// It parses no module and executes nothing, so reading a file again to check a rewrite is cheap.
#pragma once

#include "readers/decoded.h"
#include "readers/layout.h"
#include "readers/pair.h"

// Files other than modules are read only up to this size.
enum { READER_MOST_BYTES = 1 << 23 };

// What `--split-input-file` splits a module at.
#define SPLIT_MARKER "// -----"

// The path of the source that holds the text of `-p`.
#define COMMAND_LINE "<command line>"

typedef struct Reading Reading;
typedef void Reader(Reading *reading, const Source *source);

// Who says which passes and dialects exist.
typedef enum {
    OWNER_PASSLINT, // a spec or `-p`: what passlint does not know is a fault
    OWNER_STOCK,    // mlir-opt, which also has MLIR's test passes and test dialect
    OWNER_OTHER,    // another tool or program, which may have anything
} Owner;

typedef struct {
    Pair pair;            // without its module
    const Layout *layout; // NULL for a module alone, and for a command that is meant to fail
    Texts modules;        // their paths
    Span modules_span;    // where a spec names them
    const char *expected; // the path of the expected output, or NULL
    Span expected_span;
    const char *split_marker; // each part of the module between these is a module; or NULL
    Owner owner;
    bool is_lenient; // a pass that is not known is a fault only if it is nearly one of MLIR's
    Skip skip;       // with a layout, why a step is opaque; without, why all is left out
    bool verifies_diagnostics; // a module with an `expected-error` is meant to fail
} Found;

typedef VEC(Found) Founds;

struct Reading {
    Arena *arena;
    Diagnostics *errors;
    Map *files;  // from a path to its Source
    int release; // from the command line or the configuration; 0 for none
    Founds founds;
    const char *holder; // the file whose project bounds what is opened; NULL for the command line
    Buffer *rest;       // takes all that the file does besides running its passes; may be NULL
    const FileChanges *changes;     // that stand in for what is on disk; may be NULL
    struct IncludedFiles *included; // NULL where no file can be taken in
    bool falls_back;                // the names of built-in pipelines stand for their fallbacks
};

struct Home {
    Reader *reader;
    const Source *source;
    int release;
    size_t ordinal; // among what the reader finds in the source
    const Layout *layout;
    const char *holder; // as in Reading
    const struct IncludedFiles *included;
    bool falls_back;
};

// Reads a file once for the run. On failure gives NULL, with the reason.
const Source *reading_open(Reading *reading, const char *path, const char **reason);

// The source, as `changes` would leave it.
const Source *reading_edited(const Reading *reading, const Source *source);

// Opens it, and a failure is reported.
const Source *reading_open_text(Reading *reading, const char *path);

// Adds to `rest`. An edit of a pipeline must leave that as it was.
void reading_note(const Reading *reading, Str text);

// Finishes the draft, and adds it unless it is broken.
void reading_add(Reading *reading, const Draft *draft, Found found);

// Adds an input that is left out.
void reading_skip(Reading *reading, Skip skip);

// Runs a reader, and gives each pipeline its home.
Founds reading_run(Reading reading, Reader *reader, const Source *source);

// Whether the pipeline must be read again with `falls_back`, for one of the modules at these paths.
bool reading_needs_fallback(Reading *reading, const Pipeline *pipeline, const Texts *modules);

// The reader for a file's name, or NULL.
Reader *reader_for_name(const char *path);

// By the file's name, or else by its text.
Reader *reader_for(const Source *source, Reader *otherwise);

// Whether a YAML file has the top-level key `Pipeline`.
bool is_lighthouse(const Source *source);

Reader read_module; // with its RUN lines, or the pipeline of a crash reproducer
Reader read_spec;
Reader read_yaml; // a spec or a lighthouse pipeline

Reader read_pasted; // a textual pipeline, flags or a command, as people paste them
Reader read_lit;

Reader read_shell;
Reader read_makefile;
Reader read_cmake;
Reader read_markdown;
Reader read_cpp;
Reader read_python;
Reader read_bazel;
