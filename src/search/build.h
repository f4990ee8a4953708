// Pipelines made by walking the usual order of passes, and running each one as it is added.
#pragma once

#include "search/search.h"

// Puts the steps of `given` in the usual order, and adds the passes that are missing between them.
// With no steps given, it builds from nothing. The result need not be finished.
const Pipeline *pipeline_rebuild(const Search *search, const Pipeline *given);

// The start of one that is built from nothing, up to the stage of this pass.
const Pipeline *pipeline_build_before(const Search *search, const char *pass);

// Whether a pipeline that is built from nothing makes kernels of the module's loops.
bool build_maps_loops(const Lint *lint);

// A pipeline that lowers the module to its target, whatever `lint->pipeline` is. NULL when none
// is found.
const Pipeline *pipeline_build(const Lint *lint);

// Whether a built pipeline needs this step for more than its ops: without it the program would
// still lower, but leak or stay on the host.
bool build_insists_on(const Step *step);
