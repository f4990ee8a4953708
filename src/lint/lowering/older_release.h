// The lowering of a pair that is written for an older MLIR than the linked one.
//
// Its passes cannot run here, and what passes do was measured on the linked release alone. So the
// pipeline is put in today's terms and predicted, the findings are put back in the terms of its
// release, and none is more than a warning.
#pragma once

#include "lint/lint.h"

void older_release_check(const Lint *lint);
