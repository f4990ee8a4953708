// `fix --minimize`.
#pragma once

#include "repair/judge.h"

// The pipeline without the passes that change none of the judges' modules, if all the judges accept
// that. A judge may be NULL, and then nothing can be left out.
const Pipeline *pipeline_minimize(Judge *const *judges, size_t count, const Pipeline *pipeline);
