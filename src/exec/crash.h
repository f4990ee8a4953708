// What can be saved from a program that crashes: its unflushed output, and the kind of fault.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_stack_overflow;
    bool is_null_access;
} Crash;

// From now on a fatal signal fills in `crash`, flushes standard output, and then ends the process
// as it would have. Signals that already have a handler are left alone.
void crash_watch(Crash *crash);

// From now on, the use of a null pointer after an allocation has failed ends the process with a
// message that says so.
void crash_watch_memory(void);
