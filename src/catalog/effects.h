// What each pass makes of each kind of op: measured in rules/passes/effects/, and completed
// in rules/passes/effects.yaml. Rules are parsed on first use and live as long as the process.
#pragma once

#include "base/yaml_tree.h"
#include "catalog/trait_names.h"
#include "pipeline/pipeline.h"

typedef enum { SHARE_NEVER, SHARE_SOMETIMES, SHARE_ALWAYS } Share;

// There is one for each op name, so equal names have equal addresses.
typedef struct {
    const char *name;
    size_t number;
    bool is_known;        // the probes cover it, or no lowering is needed for it
    bool is_final;        // it translates to LLVM IR
    bool is_single_block; // its regions cannot hold branches
    bool is_function;
    bool is_branch;
    bool is_loop;          // the branches that are made of it form a cycle
    bool is_placeholder;   // it may lose its users once they are converted
    bool is_scalar;        // where a linalg.generic is made with it, it stands within that
    bool is_hoisted;       // where loops are made with it, it stands before them
    bool is_sparse_staple; // sparsification is sure of it, where a rule says that it is made
} OpInfo;

const OpInfo *effects_op(const char *name);

typedef struct {
    const OpInfo *op; // "llvm.*" stands for any op of that dialect
    Traits traits;
    Traits inherited; // it has these where the op that it comes from has them
    bool is_sure;
} Creation;

typedef VEC(Creation) Creations;

// What a pass does to the ops of one name that have all traits of `with` and none of `without`.
typedef struct {
    Traits with;
    Traits without;
    Share stays;
    Share fails; // the pass fails unless the op is gone before it runs
    Creations creates;
} Effect;

typedef VEC(Effect) Effects;

// What a pass does to ops of any kind.
typedef enum {
    HABIT_FOLDS = 1 << 0, // before its own rules, those of `effects_of_folding` apply
    HABIT_ERASES_DEAD_OPS = 1 << 1,
    HABIT_ERASES_DEAD_CASTS = 1 << 2,
    HABIT_ERASES_CAST_PAIRS = 1 << 3,
    HABIT_MAKES_CASTS = 1 << 4,
    HABIT_OUTLINES = 1 << 5,      // it moves the body of each gpu.launch into a gpu.module
    HABIT_SERIALISES = 1 << 6,    // it translates each gpu.module, with all that it holds
    HABIT_FOLLOWS_ORDER = 1 << 7, // it converts what rules/passes/order.yaml has it there for
    HABIT_SPARSIFIES = 1 << 8, // what it makes of tensors depends on the formats of the sparse ones
    HABIT_TAKES_OUTERMOST = 1 << 9, // its rules are for ops that stand directly in a function
    HABIT_TAKES_FUNC = 1 << 10,     // its rules are for ops in a func.func
} Habit;

typedef VEC(const Yaml *) EffectTables;

// A pass with its options.
typedef struct PassEffects {
    const char *pass;
    unsigned habits;
    Texts unsure_ops;          // patterns; an option that was not measured may change their rules
    const char *only_dialects; // with a comma at each end; it passes over other ops. NULL for all
    bool never_fails;
    Traits erasable;              // it may take away an op that has one of these
    Traits cleared;               // ops on tensors lose these before its rules apply
    struct PassEffects *optional; // whose rules name what is not always made; may be NULL
    struct PassEffects *added;    // whose rules name what is made besides; may be NULL
    EffectTables firsts;       // tables whose rules are tried before the others, the last one first
    EffectTables tables;       // of rules; the last that names an op holds
    const Yaml *unreached;     // ops that no run has shown it
    const Yaml *reasons;       // by op, why the pass fails on it
    VEC(const Effects *) seen; // by the op's number
    const Creations *products;
} PassEffects;

// NULL where nothing is known of the pass. A registered pipeline has to be expanded first.
PassEffects *effects_of(const Step *step);
PassEffects *effects_of_folding(void);

// All the rules for an op, and the one that holds for its traits. With none, the op stays.
const Effects *effects_on(PassEffects *pass, const OpInfo *op);
const Effect *effect_on(PassEffects *pass, const OpInfo *op, Traits traits);

// Whether the pass makes `made` of such an op only at times, whatever the op's rule says.
bool effects_may_omit(PassEffects *pass, const OpInfo *op, Traits traits, const OpInfo *made);

// Why the pass fails on the op, or NULL.
const char *effects_reason(const PassEffects *pass, const char *op);

// The ops that the pass has rules for, sorted.
Texts effects_ops(Arena *arena, const PassEffects *pass);

// Each kind of op that the pass may make of an op of another name.
const Creations *effects_products(PassEffects *pass);

// Whether the rule replaces the op, by ops on the way to LLVM or by none.
bool effect_lowers(const Effect *effect, const OpInfo *op);

typedef VEC(Step) Steps;

// Each measured pass, once for each set of options that it was measured with. No step is nested.
const Steps *effects_steps(void);

// What lowers this op? Each pass once, with options only where they are needed. No step is nested.
// With NULL for `traits`, a pass counts that lowers any form of the op.
Steps effects_lowering(Arena *arena, const char *op, const Traits *traits);

// "tensor, not constant". Empty for a rule that always holds.
char *effect_condition(Arena *arena, const Effect *effect);

// Parses the rules for one op from a table, whose keys look like
// "memref.subview(strided,!dynamic)". Gives whether the table names the op.
bool effects_parse(const Yaml *table, const char *op, Effects *effects);
