// A random kernel is launched twice: with a few blocks, which run as coroutines, and with so many
// that they run in lockstep. The first blocks of both launches must compute the same.
#include "base/buffer.h"
#include "testing/testing.h"

#include <jansson.h>
#include <string.h>

enum { SEEDS = 6, DEPTH = 3 };

// Every value is an index, named by its number.
typedef struct {
    size_t number;
    bool is_uniform;
} Value;

typedef struct {
    Buffer text;
    VEC(Value) scope;
    size_t made;
} Writer;

static const char module[] =
    "!Tile = memref<128xindex, #gpu.address_space<workgroup>>\n"
    "func.func private @printI64(i64)\n"
    "func.func private @printNewline()\n"
    "func.func @run(%%blocks: index) {\n"
    "%%c0 = index.constant 0\n %%c1 = index.constant 1\n %%c2 = index.constant 2\n"
    "%%c3 = index.constant 3\n %%c31 = index.constant 31\n %%width = index.constant %zu\n"
    "%%out = gpu.alloc host_shared (%%blocks) : memref<?x128xindex>\n"
    "%%rows = index.constant 4\n %%count = arith.muli %%width, %%rows : index\n"
    "gpu.launch blocks(%%v0, %%by, %%bz) in (%%gx = %%blocks, %%gy = %%c1, %%gz = %%c1)\n"
    "    threads(%%v1, %%ty, %%tz) in (%%v2 = %%width, %%sy = %%c2, %%sz = %%c2)\n"
    "    workgroup(%%tile : !Tile) {\n"
    "%%v3 = affine.apply affine_map<(x, y, z)[w] -> (x + (y + 2 * z) * w)>(%%v1, %%ty, "
    "%%tz)[%%v2]\n"
    "memref.store %%v3, %%tile[%%v3] : !Tile\n"
    "%s"
    "%%own = memref.load %%tile[%%v3] : !Tile\n"
    "%%result = arith.addi %%own, %%v%zu : index\n"
    "memref.store %%result, %%out[%%v0, %%v3] : memref<?x128xindex>\n"
    "gpu.terminator\n}\n"
    "scf.for %%block = %%c0 to %%c3 step %%c1 {\n"
    "  scf.for %%thread = %%c0 to %%count step %%c1 {\n"
    "    %%value = memref.load %%out[%%block, %%thread] : memref<?x128xindex>\n"
    "    %%word = arith.index_cast %%value : index to i64\n"
    "    func.call @printI64(%%word) : (i64) -> ()\n"
    "    func.call @printNewline() : () -> ()\n"
    "  }\n}\n"
    "return\n}\n"
    "func.func @main() {\n"
    "%%few = index.constant 3\n %%many = index.constant 256\n"
    "func.call @run(%%few) : (index) -> ()\n"
    "func.call @run(%%many) : (index) -> ()\n"
    "return\n}\n";

static Value fresh(Writer *writer, bool is_uniform) { return (Value){writer->made++, is_uniform}; }

static Value declare(Writer *writer, Value value) {
    VEC_PUSH(arena_permanent(), &writer->scope, value);
    return value;
}

// The first is always uniform.
static Value pick(const Writer *writer, bool must_be_uniform) {
    size_t index = test_random(writer->scope.count);
    while (must_be_uniform && !writer->scope.items[index].is_uniform)
        index--;
    return writer->scope.items[index];
}

static Value compute(Writer *writer, const char *op, Value left, const char *right,
                     bool is_uniform) {
    const Value value = fresh(writer, left.is_uniform && is_uniform);
    buffer_format(&writer->text, "%%v%zu = arith.%s %%v%zu, %%%s : index\n", value.number, op,
                  left.number, right);
    return value;
}

static const char *name_of(Value value) {
    return text_format(arena_permanent(), "v%zu", value.number);
}

static Value combine(Writer *writer, const char *op, Value left, Value right) {
    return compute(writer, op, left, name_of(right), right.is_uniform);
}

// Depends on all values from that one on, or on the uniform ones among them.
static Value digest(Writer *writer, size_t from, bool must_be_uniform) {
    Value sum = pick(writer, must_be_uniform);
    for (size_t index = from; index < writer->scope.count; index++) {
        if (!must_be_uniform || writer->scope.items[index].is_uniform)
            sum = combine(writer, "addi", compute(writer, "muli", sum, "c31", true),
                          writer->scope.items[index]);
    }
    return sum;
}

static void write_body(Writer *writer, unsigned depth, bool is_together);

static void write_exchange(Writer *writer) {
    const Value sent = pick(writer, false);
    const Value place = compute(writer, "remui", pick(writer, false), "count", true);
    buffer_format(&writer->text,
                  "memref.store %%v%zu, %%tile[%%v3] : !Tile\n gpu.barrier\n"
                  "%%v%zu = memref.load %%tile[%%v%zu] : !Tile\n gpu.barrier\n",
                  sent.number, declare(writer, fresh(writer, false)).number, place.number);
}

static void write_guard(Writer *writer) {
    static const char *const predicates[] = {"ult", "slt", "eq", "ugt"};
    const char *predicate = predicates[test_random(COUNT_OF(predicates))];
    const Value bound = compute(writer, "andi", pick(writer, test_random(4)), "c31", true);
    buffer_format(&writer->text, "gpu.barrier\n");
    const Value holds = compute(writer, text_format(arena_permanent(), "cmpi %s,", predicate),
                                writer->scope.items[1], name_of(bound), false);
    buffer_format(&writer->text,
                  "scf.if %%v%zu {\n %%old = memref.load %%tile[%%v3] : !Tile\n"
                  "%%new = arith.addi %%old, %%v%zu : index\n"
                  "memref.store %%new, %%tile[%%v3] : !Tile\n}\n%s",
                  holds.number, pick(writer, false).number, test_random(2) ? "gpu.barrier\n" : "");
}

static void write_branch(Writer *writer, unsigned depth, bool is_together) {
    const Value bits = compute(writer, "andi", pick(writer, test_random(2)), "c3", true);
    const Value holds = compute(writer, "cmpi ult,", bits, "c2", true);
    const bool yields_uniform = test_random(2);
    const Value result = fresh(writer, holds.is_uniform && yields_uniform);
    const size_t visible = writer->scope.count;
    buffer_format(&writer->text, "%%v%zu = scf.if %%v%zu -> index {\n", result.number,
                  holds.number);
    for (int side = 0; side < 2; side++) {
        write_body(writer, depth, is_together && holds.is_uniform);
        const Value yielded = digest(writer, visible, yields_uniform);
        buffer_format(&writer->text, "scf.yield %%v%zu : index\n}%s\n", yielded.number,
                      side ? "" : " else {");
        writer->scope.count = visible;
    }
    declare(writer, result);
}

// Its two variables change places in each iteration.
static void write_loop(Writer *writer, unsigned depth, bool is_together) {
    const Value end = compute(writer, "andi", pick(writer, test_random(3)), "c3", true);
    const bool yields_uniform = test_random(2);
    const bool is_uniform = end.is_uniform && yields_uniform;
    const Value start = pick(writer, yields_uniform);
    const Value result = fresh(writer, is_uniform);
    const size_t visible = writer->scope.count;
    const Value counter = declare(writer, fresh(writer, end.is_uniform));
    const Value first = declare(writer, fresh(writer, is_uniform));
    const Value second = declare(writer, fresh(writer, is_uniform));
    buffer_format(&writer->text,
                  "%%v%zu, %%unused%zu = scf.for %%v%zu = %%c0 to %%v%zu step %%c1\n"
                  "    iter_args(%%v%zu = %%v%zu, %%v%zu = %%c1) -> (index, index) {\n",
                  result.number, result.number, counter.number, end.number, first.number,
                  start.number, second.number);
    write_body(writer, depth, is_together && end.is_uniform);
    const Value yielded = digest(writer, visible, yields_uniform);
    buffer_format(&writer->text, "scf.yield %%v%zu, %%v%zu : index, index\n}\n", yielded.number,
                  first.number);
    writer->scope.count = visible;
    declare(writer, result);
}

static void write_body(Writer *writer, unsigned depth, bool is_together) {
    for (size_t left = 1 + test_random(2) + (depth / DEPTH * 3); left; left--) {
        const size_t choice = test_random(7);
        if (choice < 2 && depth)
            write_loop(writer, depth - 1, is_together);
        else if (choice == 2 && depth)
            write_branch(writer, depth - 1, is_together);
        else if (choice == 3 && is_together)
            write_exchange(writer);
        else if (choice < 6 && is_together)
            write_guard(writer);
        else
            declare(writer, combine(writer, "xori", writer->scope.items[writer->scope.count - 1],
                                    pick(writer, false)));
    }
}

static const char *random_module(void) {
    Writer writer = {.text.arena = arena_permanent()};
    for (size_t index = 0; index < 4; index++)
        declare(&writer, fresh(&writer, index % 2 == 0));
    write_body(&writer, DEPTH, true);
    const Value result = digest(&writer, 0, false);
    return text_format(arena_permanent(), module, 8 + test_random(25), buffer_text(&writer.text),
                       result.number);
}

static void check_both_launches(const char *path, const char *flags) {
    const Ran ran = test_shell("passlint verify %s -p testdata/emulator/nvvm.txt --format json %s",
                               path, flags);
    json_t *report = json_loads(ran.out, 0, NULL);
    const json_t *result = json_array_get(json_object_get(report, "results"), 0);
    const json_t *printed = json_object_get(result, "stdout");
    const char *output = json_string_value(printed);
    const size_t half = json_string_length(printed) / 2;
    if (ran.status || !half || memcmp(output, output + half, half) != 0)
        fail_msg("%s\n%s\n%s", flags, test_read(path), ran.out);
    json_decref(report);
}

TEST(lockstep_computes_what_coroutines_do) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        test_seed(seed);
        const char *path = test_write(test_folder(), "random.mlir", random_module());
        check_both_launches(path, "");
        check_both_launches(path, "--no-sanitize");
    }
}

TESTS(RUN(lockstep_computes_what_coroutines_do))
