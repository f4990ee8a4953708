// The value of `-p`: pasted text, a file, a line of a file, or the name of a built-in pipeline.
#pragma once

#include "readers/reader.h"

// The one pipeline that it names. NULL after an error. `origin` is the path that pasted text gets.
const Found *given_pipeline(Reading reading, const char *value, const char *folder,
                            const char *origin);
