// An allocator for small blocks, for one thread. Blocks of one size lie side by side.
#pragma once

#include <stddef.h>

enum { SMALL_BLOCK_MOST = 1024 };

// NULL when the size is not small, or no more memory can be mapped.
void *small_block_new(size_t size);

// How many bytes the block holds, or 0 if it did not come from here.
size_t small_block_size(const void *block);

// As the C library does, it aborts if the block is already free.
void small_block_free(void *block);
