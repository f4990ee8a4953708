// The pairs to work on, as the project's configuration shapes them.
#pragma once

#include "project/policy.h"

// Opens the policy, then reads the request without the excluded paths, and gives each module that
// has no pipeline the default pipeline and target for its place. With a faulty configuration there
// are no pairs.
Inputs project_inputs(Arena *arena, const Request *request, const Policy *policy,
                      Diagnostics *errors);
