// What bufferization alone would make of a module: whether it writes into an argument, and which
// buffers are then freed already.
#pragma once

#include "search/search.h"

typedef enum {
    FREES_NONE,
    FREES_PAIRED, // each is a `memref.dealloc` of what a `memref.alloc` gives
    FREES_OTHER,
} Frees;

typedef struct {
    bool writes_argument; // of a public function
    bool adds_unfreed;    // more allocations lack a free than in the module
    Frees frees;
} BufferSurvey;

// Lowers the module that far, by the search's route. That must state the fact `buffer-survey`.
BufferSurvey buffer_survey(const Search *search);
