// The C API cannot take every dialect's types apart, so these read them as they are printed.
#include "analysis/types.h"

#include "ir/op.h"

#include <ctype.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/LLVM.h>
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
    return space.ptr ? attribute_print(arena, space) : "0";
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

typedef struct {
    int64_t bytes; // may be UNKNOWN_AMOUNT
    int64_t alignment;
} TypeExtent;

static int64_t aligned_up(int64_t bytes, int64_t alignment) {
    return bytes < 0 ? UNKNOWN_AMOUNT : (bytes + alignment - 1) / alignment * alignment;
}

// UNKNOWN_AMOUNT for any type but an LLVM array.
static int64_t array_length(Arena *arena, MlirType type) {
    static const char START[] = "!llvm.array<";
    const char *text = mlirTypeIsAOpaque(type) ? "" : type_print(arena, type);
    return text_starts_with(text, START) ? strtoll(text + strlen(START), NULL, 10) : UNKNOWN_AMOUNT;
}

static TypeExtent extent_of(Arena *arena, MlirType type);

// Of the members before this one, with the padding after them.
static TypeExtent members_before(Arena *arena, MlirType type, intptr_t end) {
    const intptr_t count = mlirLLVMStructTypeGetNumElementTypes(type);
    TypeExtent all = {0, 1};
    for (intptr_t i = 0; i < count && all.bytes >= 0; i++) {
        const TypeExtent member = extent_of(arena, mlirLLVMStructTypeGetElementType(type, i));
        const int64_t alignment = mlirLLVMStructTypeIsPacked(type) ? 1 : member.alignment;
        all.bytes = aligned_up(all.bytes, alignment);
        if (i == end)
            return all;
        all.bytes = member.bytes < 0 ? UNKNOWN_AMOUNT : amount_times(all.bytes + member.bytes, 1);
        all.alignment = alignment > all.alignment ? alignment : all.alignment;
    }
    return (TypeExtent){aligned_up(all.bytes, all.alignment), all.alignment};
}

static TypeExtent extent_of(Arena *arena, MlirType type) {
    if (mlirTypeIsALLVMStructType(type))
        return members_before(arena, type, -1);
    const bool is_integer = mlirTypeIsAInteger(type);
    const int64_t length = is_integer ? UNKNOWN_AMOUNT : array_length(arena, type);
    if (length >= 0) {
        const TypeExtent element = extent_of(arena, mlirLLVMArrayTypeGetElementType(type));
        return (TypeExtent){amount_times(length, element.bytes), element.alignment};
    }
    const int64_t bytes =
        is_integer ? (mlirIntegerTypeGetWidth(type) + 7) / 8 : type_bytes(arena, type);
    int64_t alignment = 1;
    while (alignment < bytes)
        alignment *= 2;
    return (TypeExtent){aligned_up(bytes, alignment), alignment};
}

int64_t type_stride(Arena *arena, MlirType type) { return extent_of(arena, type).bytes; }

int64_t type_enter(Arena *arena, MlirType *type, int64_t member) {
    const MlirType whole = *type;
    if (array_length(arena, whole) >= 0) {
        *type = mlirLLVMArrayTypeGetElementType(whole);
        return amount_times(member, type_stride(arena, *type));
    }
    if (!mlirTypeIsALLVMStructType(whole) || member < 0 ||
        member >= mlirLLVMStructTypeGetNumElementTypes(whole))
        return UNKNOWN_AMOUNT;
    *type = mlirLLVMStructTypeGetElementType(whole, member);
    return members_before(arena, whole, member).bytes;
}
