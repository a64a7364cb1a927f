// Whether a global's initialiser refines that of its source, scalar by scalar.
#include "oracle/check/symbol_parts.h"

const char *spell_scalar(Arena *arena, const Constant *scalar) {
  switch (scalar->kind) {
  case CONSTANT_BITS:
    return bits_decimal(arena, scalar->bits, false);
  case CONSTANT_ZERO:
    return "0";
  case CONSTANT_POISON:
    return "poison";
  case CONSTANT_UNDEF:
    return "undef";
  case CONSTANT_ADDRESS:
    return arena_format(arena, "@%s%+lld", scalar->symbol, (long long)scalar->offset);
  default:
    return scalar->symbol;
  }
}

const char *spell_typed_scalar(Arena *arena, const Constant *scalar) {
  if (scalar->kind != CONSTANT_BITS)
    return scalar->members ? "a vector" : spell_scalar(arena, scalar);
  return arena_format(arena, "i%u %s", scalar->bits.width, spell_scalar(arena, scalar));
}

// Whether the two have their parts in the same places, one level down.
static bool are_laid_out_alike(const Layout *layout, const Type *a, const Type *b) {
  if (layout_store_size(layout, a) != layout_store_size(layout, b))
    return false;
  if (!type_is_composite(a) || !type_is_composite(b))
    return !type_is_composite(a) && !type_is_composite(b) && a->width == b->width;
  if (a->kind != b->kind || a->count != b->count)
    return false;
  for (uint64_t i = 0; a->kind == TYPE_STRUCT && i < a->count; i++)
    if (layout_member_offset(layout, a, i) != layout_member_offset(layout, b, i))
      return false;
  return true;
}

static void compare(SymbolCheck *check, const char *place, const Constant *source,
                    const Constant *target) {
  Arena *arena = check->arena;
  if (source->kind == CONSTANT_POISON ||
      (source->kind == CONSTANT_UNDEF && !constant_contains(target, CONSTANT_POISON)) ||
      (source->kind == CONSTANT_ZERO && target->kind == CONSTANT_ZERO))
    return;
  if (!are_laid_out_alike(check->layout, source->type, target->type)) {
    leave_undecided(check, VERDICT_UNKNOWN,
                    arena_format(arena, "%s has types of different shapes", place));
  } else if (!type_is_composite(source->type)) {
    expect_same(check, place, spell_scalar(arena, source), spell_scalar(arena, target));
  } else {
    // Past those that either lists, an array's elements are all alike.
    uint64_t count = source->type->count;
    if (source->type->kind != TYPE_STRUCT)
      count = MIN(count, (uint64_t)MAX(source->count, target->count) + 1);
    for (uint64_t i = 0; i < count; i++)
      compare(check, arena_format(arena, "%s[%llu]", place, (unsigned long long)i),
              constant_member(arena, source, i), constant_member(arena, target, i));
  }
}

// With no initialiser, a global that the linker cannot supply is undef.
static const Constant *initial_value(Arena *arena, const Global *global) {
  Linkage linkage = global->symbol.linkage;
  if (global->initialiser || linkage == LINKAGE_EXTERNAL || linkage == LINKAGE_EXTERN_WEAK)
    return global->initialiser;
  return constant_undef(arena, global->type);
}

void check_initialiser(SymbolCheck *check, const Global *source, const Global *target) {
  const Constant *from = initial_value(check->arena, source);
  const Constant *to = initial_value(check->arena, target);
  expect_same(check, "the global", from ? "defined" : "declared", to ? "defined" : "declared");
  if (from && to)
    compare(check, "initialiser", from, to);
}

// Its type and initialiser, without what passes may add before and after them.
static const char *text_of_contents(Arena *arena, const Global *global) {
  static const char *const openings[] = {" global ", " constant ", " alias ", " ifunc "};
  static const char *const endings[] = {", align ", ", !", " #"};
  char *text = arena_string(arena, global->verbatim ? global->verbatim : "");
  text += strcspn(text, "=");
  char *start = strchr(text, 0);
  for (size_t i = 0; i < COUNT_OF(openings); i++)
    if (strstr(text, openings[i]))
      start = MIN(start, strstr(text, openings[i]));
  char *tail = strrchr(start, '"') ? strrchr(start, '"') : start;
  for (size_t i = 0; i < COUNT_OF(endings); i++)
    if (strstr(tail, endings[i]))
      *strstr(tail, endings[i]) = 0;
  start[strcspn(start, "\n")] = 0;
  return start;
}

bool compare_texts(SymbolCheck *check, const Global *source, const Global *target) {
  if (!source->unsupported && !target->unsupported)
    return true;
  if (strcmp(text_of_contents(check->arena, source), text_of_contents(check->arena, target)) != 0)
    leave_undecided(check, VERDICT_UNSUPPORTED,
                    (source->unsupported ? source : target)->unsupported);
  return false;
}
