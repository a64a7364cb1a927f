#include "oracle/dialects/cir/spelling.h"

#define CAST_ROW(enumerator, name, number, types) {name, number, CIR_##enumerator},
const CirEnumerator cir_casts[] = {CIR_CASTS(CAST_ROW){0}};

const CirEnumerator cir_linkages[] = {
    {"external", 0, LINKAGE_EXTERNAL},
    {"available_externally", 1, LINKAGE_AVAILABLE_EXTERNALLY},
    {"linkonce", 2, LINKAGE_LINKONCE},
    {"linkonce_odr", 3, LINKAGE_LINKONCE_ODR},
    {"weak", 4, LINKAGE_WEAK},
    {"weak_odr", 5, LINKAGE_WEAK_ODR},
    {"internal", 7, LINKAGE_INTERNAL},
    {"cir_private", 8, LINKAGE_PRIVATE},
    {"extern_weak", 9, LINKAGE_EXTERN_WEAK},
    {"common", 10, LINKAGE_COMMON},
    {0},
};

const CirEnumerator cir_visibilities[] = {
    {"default", 0, VISIBILITY_DEFAULT},
    {"hidden", 1, VISIBILITY_HIDDEN},
    {"protected", 2, VISIBILITY_PROTECTED},
    {0},
};

// The meanings are from llvm/IR/CallingConv.h.
const CirEnumerator cir_upstream_conventions[] = {
    {"c", 0, 0}, {"spir_function", 2, 75}, {"spir_kernel", 3, 76}, {0}};
const CirEnumerator cir_conventions[] = {
    {"c", 1, 0},
    {"spir_kernel", 2, 76},
    {"spir_function", 3, 75},
    {0},
};

const CirEnumerator cir_side_effects[] = {
    {"all", 0, 0},
    {"pure", 1, NO_WRITE},
    {"const", 2, NO_WRITE | NO_READ},
    {0},
};

const CirEnumerator cir_offload_spaces[] = {
    {"offload_private", 1, 0},  {"offload_local", 2, 3},   {"offload_global", 3, 1},
    {"offload_constant", 4, 2}, {"offload_generic", 5, 4}, {0},
};

const CirEnumerator cir_flags[] = {
    {"no_signed_wrap", .meaning = FLAG_NSW},
    {"no_unsigned_wrap", .meaning = FLAG_NUW},
    {"is_volatile", .meaning = FLAG_VOLATILE},
    {"assume_not_null", .meaning = FLAG_NOT_NULL},
    {0},
};

const char *const cir_float_names[] = {[FLOAT_HALF] = "!cir.f16",
                                       [FLOAT_BFLOAT] = "!cir.bf16",
                                       [FLOAT_SINGLE] = "!cir.float",
                                       [FLOAT_DOUBLE] = "!cir.double"};

const CirEnumerator *cir_named(const CirEnumerator *table, const char *name) {
  while (table->name && strcmp(table->name, name) != 0)
    table++;
  return table->name ? table : NULL;
}

const CirEnumerator *cir_numbered(const CirEnumerator *table, int64_t number) {
  while (table->name && table->number != number)
    table++;
  return table->name ? table : NULL;
}

const CirEnumerator *cir_meaning(const CirEnumerator *table, uint32_t meaning) {
  while (table->name && table->meaning != meaning)
    table++;
  return table->name ? table : NULL;
}

// As under GNU C's attributes, a pure or const callee always returns.
CallAttributes *cir_call_attributes(Arena *arena, uint32_t convention, uint32_t bans) {
  CallAttributes attributes = {bans ? CALL_NOUNWIND | CALL_WILLRETURN : 0, bans, convention};
  return ARENA_COPY(arena, &attributes, 1);
}
