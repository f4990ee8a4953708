// `printf` as a device runs it, where the arguments lie in a buffer.
#pragma once

#include "base/buffer.h"

// NVIDIA gives each argument its own size and alignment; AMD gives each 8 bytes. An argument that
// would lie past `arguments.length` is 0.
void device_format(Buffer *out, const char *format, Str arguments, bool has_wide_slots);
