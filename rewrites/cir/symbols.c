// Types, constants, and what is said of symbols and calls. The tables go from ClangIR's names to
// LLVM's values; oracle/check/symbols.c holds their results against what those names mean.
#include "rewrites/cir/lowering.h"

static const CirEnumerator linkages[] = {
    {"available_externally", .meaning = LINKAGE_AVAILABLE_EXTERNALLY},
    {"cir_private", .meaning = LINKAGE_PRIVATE},
    {"common", .meaning = LINKAGE_COMMON},
    {"extern_weak", .meaning = LINKAGE_EXTERN_WEAK},
    {"external", .meaning = LINKAGE_EXTERNAL},
    {"internal", .meaning = LINKAGE_INTERNAL},
    {"linkonce", .meaning = LINKAGE_LINKONCE},
    {"linkonce_odr", .meaning = LINKAGE_LINKONCE_ODR},
    {"weak", .meaning = LINKAGE_WEAK},
    {"weak_odr", .meaning = LINKAGE_WEAK_ODR},
    {0},
};

static const CirEnumerator visibilities[] = {
    {"default", .meaning = VISIBILITY_DEFAULT},
    {"hidden", .meaning = VISIBILITY_HIDDEN},
    {"protected", .meaning = VISIBILITY_PROTECTED},
    {0},
};

enum { CONVENTION_C = 0, CONVENTION_SPIR_FUNC = 75, CONVENTION_SPIR_KERNEL = 76 };
static const CirEnumerator conventions[] = {
    {"c", .meaning = CONVENTION_C},
    {"spir_function", .meaning = CONVENTION_SPIR_FUNC},
    {"spir_kernel", .meaning = CONVENTION_SPIR_KERNEL},
    {0},
};

static const CirEnumerator memory_effects[] = {
    {"all", .meaning = 0},
    {"const", .meaning = NO_READ | NO_WRITE},
    {"pure", .meaning = NO_WRITE},
    {0},
};

static const CirEnumerator spirv_spaces[] = {
    {"offload_private", .meaning = 0},  {"offload_global", .meaning = 1},
    {"offload_constant", .meaning = 2}, {"offload_local", .meaning = 3},
    {"offload_generic", .meaning = 4},  {0},
};

static uint32_t translate(const CirEnumerator *from, const CirEnumerator *to, uint32_t value) {
  const CirEnumerator *enumerator = cir_meaning(from, value);
  return enumerator ? cir_named(to, enumerator->name)->meaning : value;
}

SymbolAttributes lower_symbol(SymbolAttributes symbol) {
  symbol.linkage = translate(cir_linkages, linkages, symbol.linkage);
  symbol.visibility = translate(cir_visibilities, visibilities, symbol.visibility);
  return symbol;
}

CallAttributes lower_call_attributes(const CallAttributes *attributes) {
  CallAttributes lowered = {.convention =
                                translate(cir_conventions, conventions, attributes->convention),
                            .bans = translate(cir_side_effects, memory_effects, attributes->bans)};
  lowered.flags = lowered.bans && !(attributes->flags & CALL_NORETURN)
                      ? CALL_NOUNWIND | CALL_WILLRETURN
                      : attributes->flags & (CALL_NOUNWIND | CALL_NORETURN);
  return lowered;
}

// A struct or a function type.
static const Type *lower_members(const Type *type) {
  Arena arena = {0};
  const Type **members = ARENA_ARRAY(&arena, const Type *, type->count);
  for (uint64_t i = 0; i < type->count; i++)
    members[i] = lower_type(type->members[i]);
  const Type *lowered = type_intern(
      (Type){.kind = type->kind,
             .family = FAMILY_LLVM,
             .members = members,
             .count = type->count,
             .packed = type->packed,
             .variadic = type->variadic,
             .element = type->kind == TYPE_FUNCTION ? lower_type(type->element) : NULL});
  arena_free(&arena);
  return lowered;
}

const Type *lower_type(const Type *type) {
  if (type->family != FAMILY_CIR)
    return type;
  switch (type->kind) {
  case TYPE_INT:
    return type_int(type->width);
  case TYPE_FLOAT:
    return type_float(type->format);
  case TYPE_POINTER:
    return type_pointer(type->name ? cir_named(spirv_spaces, type->name)->meaning
                                   : type->address_space);
  case TYPE_VECTOR:
    return type_vector(lower_type(type->element), type->count, false);
  case TYPE_ARRAY:
    return type_array(FAMILY_LLVM, lower_type(type->element), type->count);
  case TYPE_STRUCT:
  case TYPE_FUNCTION:
    return lower_members(type);
  default:
    return type_void();
  }
}

const Constant *lower_constant(Arena *arena, const Constant *constant) {
  Constant *lowered = ARENA_COPY(arena, constant, 1);
  lowered->type = lower_type(constant->type);
  lowered->spelling = NULL;
  if (constant->path) {
    lowered->path = NULL;
    lowered->count = 0;
  }
  if (constant->members) {
    const Constant **members = ARENA_ARRAY(arena, const Constant *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++)
      members[i] = lower_constant(arena, constant->members[i]);
    lowered->members = members;
  }
  return lowered;
}

void lower_global(Arena *arena, Global *global) {
  global->type = lower_type(global->type);
  global->symbol = lower_symbol(global->symbol);
  if (global->initialiser)
    global->initialiser = lower_constant(arena, global->initialiser);
}
