// Nearly all files of a project hold no pipeline. They are told by words that they lack, on several
// threads and without being kept in memory, so a large tree costs little more than reading it.
#pragma once

#include "readers/reader.h"

// False if the reader would find nothing in the text.
bool sieve_passes(Reader *reader, const char *text);

// Those of a folder's files that may hold something. Specs and modules always do.
Texts sieve_files(Arena *arena, const Texts *paths, size_t jobs);
