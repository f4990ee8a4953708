// The C API cannot take every dialect's types apart, so these read them as they are printed.
#include "analysis/types.h"

#include "ir/op.h"

#include <ctype.h>
#include <mlir-c/BuiltinTypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_AMOUNT (INT64_C(1) << 60)

bool type_is_memref(MlirType type) {
    return mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type);
}

static const char *space_text(Arena *arena, MlirType type) {
    if (!type_is_memref(type)) {
        const char *open = strchr(type_print(arena, type), '<');
        return open ? open + 1 : "0";
    }
    const MlirAttribute space = mlirTypeIsAMemRef(type) ? mlirMemRefTypeGetMemorySpace(type)
                                                        : mlirUnrankedMemrefGetMemorySpace(type);
    Buffer text = {.arena = arena};
    if (!mlirAttributeIsNull(space))
        mlirAttributePrint(space, ir_append, &text);
    return text.length ? buffer_text(&text) : "0";
}

Space type_space(Arena *arena, MlirType type) {
    static const struct {
        const char *name;
        long number;
    } SPACES[] = {{"<generic>", 0}, {"<global>", 1}, {"<workgroup>", 3}, {"<private>", 5}};
    const char *text = space_text(arena, type);
    for (size_t i = 0; i < COUNT_OF(SPACES); i++)
        if (isdigit((unsigned char)*text) ? strtol(text, NULL, 10) == SPACES[i].number
                                          : text_ends_with(text, SPACES[i].name))
            return (Space)i;
    return SPACE_OTHER;
}

int64_t amount_times(int64_t left, int64_t right) {
    int64_t product;
    if (left < 0 || right < 0)
        return UNKNOWN_AMOUNT;
    return __builtin_mul_overflow(left, right, &product) || product > MOST_AMOUNT ? MOST_AMOUNT
                                                                                  : product;
}

static int64_t read_type(const char **at);

static int64_t read_members(const char **at) {
    int64_t sum = 0;
    do {
        ++*at;
        const int64_t member = read_type(at);
        sum = member < 0 || sum < 0 ? UNKNOWN_AMOUNT : amount_times(sum + member, 1);
    } while (**at == ',');
    *at += strspn(*at, ")") ? 1 : 0;
    *at += **at == '>';
    return sum;
}

static int64_t read_type(const char **at) {
    *at += strspn(*at, " x(!");
    char *end = NULL;
    if (isdigit((unsigned char)**at)) {
        const int64_t count = strtoll(*at, &end, 10);
        *at = end;
        return amount_times(count, read_type(at));
    }
    const char *name = *at + (text_starts_with(*at, "llvm.") ? strlen("llvm.") : 0);
    *at += strcspn(*at, "<>,)");
    const int64_t members = **at == '<' ? read_members(at) : UNKNOWN_AMOUNT;
    if (text_starts_with(name, "ptr") || text_starts_with(name, "index"))
        return sizeof(void *);
    const char *digits = name + strspn(name, "isubft");
    if (isdigit((unsigned char)*digits))
        return (strtol(digits, NULL, 10) + 7) / 8;
    return text_starts_with(name, "complex") ? amount_times(members, 2) : members;
}

int64_t type_bytes(Arena *arena, MlirType type) {
    const char *text = type_print(arena, type);
    return type_is_memref(type) ? UNKNOWN_AMOUNT : read_type(&text);
}
