// From what a reader found to pairs: opens the modules, splits them, and decides what is beyond
// passlint, so that no rule reports on what it cannot know.
#pragma once

#include "readers/reader.h"

void pairing_add(Reading *reading, const Request *request, const Found *found, Inputs *inputs);
