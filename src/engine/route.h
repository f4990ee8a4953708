// Which way a module is to be lowered: what it gets added, and the facts that the entries of
// rules/passes/order.yaml may need.
#pragma once

#include "engine/subject.h"

// For a module with no pipeline. Like the next, it may close the subject and give an edited one.
Subject *route_for_building(Subject *subject);

// For a pipeline that fails, and leaves an op that only a schedule lowers.
Subject *route_for_repair(Subject *subject, const Pipeline *pipeline);

// Where the pipeline would lose the value of a global, gives the subject with a schedule against
// that, and puts the step that applies it into the pipeline.
Subject *route_keep_state(Subject *subject, const Pipeline **pipeline);
