// The blocks of a region, ordered so that they can be read like structured code: each comes after
// all that lead to it, back edges aside, and the blocks of a loop stand together.
#pragma once

#include "base/map.h"

#include <mlir-c/IR.h>

typedef struct FlowNode {
    MlirBlock block;
    MlirOperation last; // null in an empty block
    VEC(struct FlowNode *) successors;
    size_t index;
    size_t loop_end; // for the header of a loop, the index after its last block; otherwise 0
    size_t meeting;  // the index at which all paths from here have met again
    bool is_in_loop;
    // Only for building.
    VEC(struct FlowNode *) predecessors;
    VEC(struct FlowNode *) members;
    struct FlowNode *header;
    size_t visited;
    bool is_header;
} FlowNode;

typedef struct {
    VEC(FlowNode *) nodes; // those that can be reached
    Map by_block;
} FlowGraph;

const FlowGraph *flow_graph_of(Arena *arena, MlirRegion region);

// NULL for a block that cannot be reached.
const FlowNode *flow_node_of(const FlowGraph *graph, MlirBlock block);
