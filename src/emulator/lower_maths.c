// Maths with no vendor library. What IEEE 754 defines exactly becomes LLVM's own intrinsic. The
// rest is computed in double precision by the C library and then rounded, so it is at least as
// accurate as the vendor's, and may differ from it in the last bits.
#include "emulator/lowerer.h"

#include <math.h>

static double reciprocal(double value) { return 1 / value; }

static double reciprocal_root(double value) { return 1 / sqrt(value); }

static double quotient(double left, double right) { return left / right; }

static double power_of_ten(double value) { return pow(10, value); }

static double scaled(double value, double exponent) { return ldexp(value, (int)exponent); }

static double saturated(double value) { return fmin(fmax(value, 0), 1); }

static double nan_test(double value) { return isnan(value) != 0; }

static double infinity_test(double value) { return isinf(value) != 0; }

static double finite_test(double value) { return isfinite(value) != 0; }

typedef struct {
    const char *name;
    const char *intrinsic;
    double (*unary)(double);
    double (*binary)(double, double);
} MathsFunction;

#define EXACT(title, llvm) {.name = (title), .intrinsic = "llvm." llvm}
#define UNARY(title, function) {.name = (title), .unary = (function)}
#define BINARY(title, function) {.name = (title), .binary = (function)}

// clang-format off
static const MathsFunction functions[] = {
    EXACT("ceil", "ceil"), EXACT("copysign", "copysign"), EXACT("fabs", "fabs"),
    EXACT("floor", "floor"), EXACT("fma", "fma"), EXACT("fmax", "maxnum"), EXACT("fmin", "minnum"),
    EXACT("nearbyint", "rint"), EXACT("rint", "rint"), EXACT("round", "round"),
    EXACT("sqrt", "sqrt"), EXACT("trunc", "trunc"),
    UNARY("abs", fabs), UNARY("acos", acos), UNARY("acosh", acosh), UNARY("asin", asin),
    UNARY("asinh", asinh), UNARY("atan", atan), UNARY("atanh", atanh), UNARY("cbrt", cbrt),
    UNARY("cos", cos), UNARY("cosh", cosh), UNARY("erf", erf), UNARY("erfc", erfc),
    UNARY("ex2", exp2), UNARY("exp", exp), UNARY("exp10", power_of_ten), UNARY("exp2", exp2),
    UNARY("expm1", expm1), UNARY("finite", finite_test), UNARY("isfinite", finite_test),
    UNARY("isinf", infinity_test), UNARY("isnan", nan_test), UNARY("lg2", log2),
    UNARY("lgamma", lgamma), UNARY("log", log), UNARY("log10", log10), UNARY("log1p", log1p),
    UNARY("log2", log2), UNARY("rcp", reciprocal), UNARY("rsq", reciprocal_root),
    UNARY("rsqrt", reciprocal_root), UNARY("saturate", saturated), UNARY("sin", sin),
    UNARY("sinh", sinh), UNARY("tan", tan), UNARY("tanh", tanh), UNARY("tgamma", tgamma),
    BINARY("atan2", atan2), BINARY("div", quotient), BINARY("fdim", fdim),
    BINARY("fdivide", quotient), BINARY("fmod", fmod), BINARY("hypot", hypot),
    BINARY("ldexp", scaled), BINARY("pow", pow), BINARY("powi", pow), BINARY("pown", pow),
    BINARY("remainder", remainder),
};

// The vendors' intrinsics that mean one of the above. Others of the same name do not: AMD's `sin`
// takes turns and not radians, and NVIDIA has forms that round in other ways.
static const char *const plain_intrinsics[] = {
    "llvm.nvvm.*.approx*", "llvm.nvvm.sqrt.rn.*", "llvm.nvvm.sqrt.f", "llvm.nvvm.rcp.rn.*",
    "llvm.nvvm.div.rn.*", "llvm.nvvm.div.full*", "llvm.nvvm.fma.rn.f", "llvm.nvvm.fma.rn.d",
    "llvm.nvvm.fabs.*", "llvm.nvvm.fmax.f", "llvm.nvvm.fmin.f", "llvm.nvvm.saturate.*",
    "llvm.amdgcn.rcp.f*", "llvm.amdgcn.rsq.f*", "llvm.amdgcn.sqrt.*", "llvm.amdgcn.exp2.*",
    "llvm.amdgcn.tanh.*",
};
// clang-format on

static const MathsFunction *function_named(Str name) {
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        if (str_is(name, functions[index].name))
            return &functions[index];
    }
    return NULL;
}

static bool is_plain(const char *name) {
    for (size_t index = 0; index < COUNT_OF(plain_intrinsics); index++) {
        if (text_matches(plain_intrinsics[index], name))
            return true;
    }
    return !text_starts_with(name, "llvm.");
}

// `__nv_expf`, `__nv_isnand`, `__ocml_exp_f32`, `llvm.nvvm.ex2.approx.f32`.
static const MathsFunction *function_for(const char *name) {
    static const char *const prefixes[] = {"__nv_fast_", "__nv_", "__ocml_", "llvm.nvvm.",
                                           "llvm.amdgcn."};
    size_t index = 0;
    while (index + 1 < COUNT_OF(prefixes) && !text_starts_with(name, prefixes[index]))
        index++;
    const char *rest = name + strlen(prefixes[index]);
    const Str word = {rest, strcspn(rest, "._")};
    if (!is_plain(name) || !word.length)
        return NULL;
    const MathsFunction *function = function_named(word);
    if (!function && strchr("fd", rest[word.length - 1]))
        function = function_named((Str){rest, word.length - 1});
    return function;
}

// NULL for anything but a scalar number.
static LLVMValueRef converted(const Rewriter *rewriter, LLVMValueRef value, LLVMTypeRef type) {
    const ParameterKind from = rewriter_parameter(rewriter, LLVMTypeOf(value)).kind;
    const ParameterKind to = rewriter_parameter(rewriter, type).kind;
    if (from == PARAMETER_FLOAT && to == PARAMETER_FLOAT)
        return LLVMBuildFPCast(rewriter->builder, value, type, "");
    if (from == PARAMETER_INTEGER && to == PARAMETER_FLOAT)
        return LLVMBuildSIToFP(rewriter->builder, value, type, "");
    if (from != PARAMETER_FLOAT || to != PARAMETER_INTEGER)
        return NULL;
    return LLVMBuildTruncOrBitCast(
        rewriter->builder, LLVMBuildFPToSI(rewriter->builder, value, rewriter->i64, ""), type, "");
}

static LLVMValueRef emit_in_double(const Rewriter *rewriter, AnyFunction *function,
                                   LLVMTypeRef type, const LLVMValueRef *arguments, size_t count) {
    LLVMValueRef wide[2];
    for (size_t index = 0; index < count; index++) {
        wide[index] = converted(rewriter, arguments[index], rewriter->f64);
        if (!wide[index])
            return NULL;
    }
    return converted(rewriter,
                     emit_own(rewriter, emit_call(rewriter, rewriter->f64, function, wide, count)),
                     type);
}

static LLVMValueRef lower_sine_and_cosine(const Rewriter *rewriter, const DeviceCall *call) {
    AnyFunction *const both[] = {(AnyFunction *)sin, (AnyFunction *)cos};
    LLVMTypeRef type = LLVMTypeOf(call->arguments[0]);
    for (size_t index = 0; index < COUNT_OF(both); index++)
        LLVMBuildStore(rewriter->builder,
                       emit_in_double(rewriter, both[index], type, call->arguments, 1),
                       call->arguments[index + 1]);
    return call->instruction;
}

LLVMValueRef lower_maths(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    if (text_matches("__nv_*sincos", call->name) || text_matches("__nv_*sincosf", call->name))
        return lower_sine_and_cosine(rewriter, call);
    const MathsFunction *function = function_for(call->name);
    if (!function)
        return NULL;
    if (function->intrinsic)
        return emit_intrinsic(rewriter, function->intrinsic, call->type, call->arguments,
                              call->count);
    if (call->count != (function->unary ? 1 : 2))
        return NULL;
    return emit_in_double(rewriter,
                          function->unary ? (AnyFunction *)function->unary
                                          : (AnyFunction *)function->binary,
                          call->type, call->arguments, call->count);
}
