// What a pipeline sets out to reach, which says what may be left at its end.
#pragma once

#include <stdbool.h>

typedef enum { TARGET_UNSTATED, TARGET_NONE, TARGET_CPU, TARGET_NVVM, TARGET_ROCDL } Target;

// Where an op is: kernels are all that lies in a gpu.module or in the body of a gpu.launch.
typedef enum { PLACE_HOST, PLACE_KERNEL } Place;

const char *target_name(Target target);
bool target_parse(const char *name, Target *target);
bool target_is_gpu(Target target);
const char *place_name(Place place);
