#include "ir/generic_values.h"

#include "ir/generic_text.h"
#include "ir/op.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

GenericValues generic_values_new(Arena *arena, MlirContext context, const char *text) {
    return (GenericValues){
        arena, context, generic_aliases(arena, text), {.arena = arena}, {.arena = arena}};
}

// It prints as it was written where that was `!dialect.name`.
static MlirType opaque_type(MlirContext context, const char *text) {
    const size_t dot = strcspn(text, ".<");
    if (*text != '!' || text[dot] != '.')
        return mlirOpaqueTypeGet(context, ir_string("builtin"), ir_string(text));
    return mlirOpaqueTypeGet(context, mlirStringRefCreate(text + 1, dot - 1),
                             ir_string(text + dot + 1));
}

MlirType generic_type(GenericValues *values, Str text) {
    MlirType type = {map_get(&values->types, text)};
    if (!mlirTypeIsNull(type))
        return type;
    const char *expanded = generic_expand(values->arena, &values->aliases, text);
    type = mlirTypeParseGet(values->context, ir_string(expanded));
    if (mlirTypeIsNull(type))
        type = opaque_type(values->context, expanded);
    map_put(&values->types, text, type.ptr);
    return type;
}

// A function must keep a `function_type` that is a type, or the op would drop it.
static MlirAttribute stand_in(GenericValues *values, Str text) {
    if (text.data[0] == '!' || text.data[0] == '(')
        return mlirTypeAttrGet(generic_type(values, text));
    return mlirOpaqueAttrGet(values->context, ir_string("builtin"), 0, "",
                             mlirNoneTypeGet(values->context));
}

MlirAttribute generic_attribute(GenericValues *values, Str text) {
    MlirAttribute attribute = {map_get(&values->attributes, text)};
    if (!mlirAttributeIsNull(attribute))
        return attribute;
    attribute = mlirAttributeParseGet(
        values->context, ir_string(generic_expand(values->arena, &values->aliases, text)));
    if (mlirAttributeIsNull(attribute))
        attribute = stand_in(values, text);
    map_put(&values->attributes, text, attribute.ptr);
    return attribute;
}

MlirLocation generic_location(const GenericValues *values, Str text) {
    const GenericPlace place = generic_place(&values->aliases, text);
    const MlirLocation inner =
        place.position.line ? mlirLocationFileLineColGet(values->context, ir_string("<stdin>"),
                                                         place.position.line, place.position.column)
                            : mlirLocationUnknownGet(values->context);
    if (!place.name.length)
        return inner;
    return mlirLocationNameGet(values->context,
                               mlirStringRefCreate(place.name.data, place.name.length), inner);
}
