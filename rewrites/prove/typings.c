#include "rewrites/prove/typings.h"

#include "oracle/ir/verify.h"
#include "rewrites/rules/instance.h"

enum { MOST_FAMILIES = 256 };

typedef LIST(const Type *) Types;

bool width_is_free(const Rule *rule, uint32_t variable) {
  const TypeVariable *type = &rule->types.items[variable];
  return type->fixed ? type->fixed->kind == TYPE_INDEX
                     : type->classes & (TYPES_STANDARD | TYPES_ODD | TYPES_INDEX);
}

bool rule_has_free_width(const Rule *rule) {
  for (uint32_t i = 0; i < rule->types.count; i++)
    if (width_is_free(rule, i))
      return true;
  return false;
}

bool rule_needs_floats(const Rule *rule) {
  LIST_EACH (type, rule->types)
    if (!type->fixed && !(type->classes & (TYPES_INT | TYPES_INDEX)))
      return true;
  return false;
}

// Whether an operation has limits that its signature does not state, as an index cast has. A
// matcher stands for a target that may have.
static bool has_own_limits(const Rule *rule) {
  if (rule->target == rule->source)
    return true;
  LIST_EACH (node, rule->nodes)
    if ((*node)->kind == NODE_OPERATION && (*node)->op->verify)
      return true;
  return false;
}

// One type for each sort of lane that the variable can be. `index` behaves as an integer does, so
// it is a sort of its own only where an operation may tell them apart.
static Types variable_kinds(Arena *arena, const Rule *rule, uint32_t variable) {
  const TypeVariable *wanted = &rule->types.items[variable];
  Types kinds = {0};
  if (wanted->fixed) {
    LIST_PUSH(arena, kinds, wanted->fixed);
    return kinds;
  }
  static const uint32_t widths[] = {32, 64, 16, 1};
  uint32_t integer_width = 0;
  for (size_t i = 0; i < COUNT_OF(widths); i++) {
    const Type *choices[MOST_TYPE_CHOICES];
    uint32_t count = rule_type_choices(rule, variable, widths[i], choices);
    for (uint32_t j = 0; j < count; j++) {
      bool is_float = choices[j]->kind == TYPE_FLOAT;
      if (!is_float && !integer_width)
        integer_width = widths[i];
      if (is_float || integer_width == widths[i] ||
          (choices[j]->kind == TYPE_INDEX && has_own_limits(rule)))
        LIST_PUSH(arena, kinds, choices[j]);
    }
  }
  return kinds;
}

static bool assign_dimensions(Arena *arena, Family *family) {
  const Rule *rule = family->rule;
  family->dimension = ARENA_ARRAY(arena, uint32_t, rule->types.count);
  uint32_t of_index = NO_DIMENSION;
  for (uint32_t i = 0; i < rule->types.count; i++) {
    TypeKind kind = family->kinds[i]->kind;
    if (kind == TYPE_FLOAT || !width_is_free(rule, i))
      family->dimension[i] = NO_DIMENSION;
    else if (kind == TYPE_INDEX && of_index != NO_DIMENSION)
      family->dimension[i] = of_index;
    else
      family->dimension[i] = family->dimensions++;
    if (kind == TYPE_INDEX)
      of_index = family->dimension[i];
  }
  return family->dimensions <= MOST_DIMENSIONS;
}

// Whether the operations refuse the family's sorts of lane: at the usual widths it is often
// invalid, and never valid.
static bool is_refused(const Family *family) {
  enum { USUAL_WIDTHS = 4, NARROWEST = 8 };
  bool is_invalid = false;
  for (uint32_t number = 0; number < 1U << 2 * family->dimensions; number++) {
    Widths widths = {0};
    for (uint32_t i = 0, rest = number; i < family->dimensions; i++, rest /= USUAL_WIDTHS)
      widths.of[i] = (uint32_t)NARROWEST << rest % USUAL_WIDTHS;
    TypingStatus status = family_status(family, widths);
    if (status == TYPING_REAL)
      return false;
    is_invalid |= status == TYPING_INVALID;
  }
  return is_invalid;
}

const char *rule_families(Arena *arena, const Rule *rule, Families *families) {
  Types *kinds = ARENA_ARRAY(arena, Types, rule->types.count);
  uint32_t count = 1;
  for (uint32_t i = 0; i < rule->types.count; i++) {
    kinds[i] = variable_kinds(arena, rule, i);
    count *= kinds[i].count;
    if (count > MOST_FAMILIES)
      return arena_format(arena, "more than %d mixes of integer and float types", MOST_FAMILIES);
  }
  for (uint32_t number = 0; number < count; number++) {
    Family family = {rule, ARENA_ARRAY(arena, const Type *, rule->types.count)};
    for (uint32_t i = 0, rest = number; i < rule->types.count; rest /= kinds[i++].count)
      family.kinds[i] = kinds[i].items[rest % kinds[i].count];
    if (!assign_dimensions(arena, &family))
      return arena_format(arena, "more than %d independent widths", MOST_DIMENSIONS);
    if (!is_refused(&family))
      LIST_PUSH(arena, *families, family);
  }
  return families->count ? NULL : "no integer or float types suit all of its operations";
}

static const Type **resized_kinds(Arena *arena, const Family *family, Widths widths) {
  const Type **typing = ARENA_COPY(arena, family->kinds, family->rule->types.count);
  for (uint32_t i = 0; i < family->rule->types.count; i++) {
    if (family->dimension[i] == NO_DIMENSION)
      continue;
    Type type = *typing[i];
    type.kind = TYPE_INT;
    type.width = widths.of[family->dimension[i]];
    typing[i] = type_intern(type);
  }
  return typing;
}

Typing family_typing(Arena *arena, const Family *family, Widths widths) {
  return resized_kinds(arena, family, widths);
}

Typing family_real_typing(Arena *arena, const Family *family, Widths widths,
                          uint32_t *index_width) {
  const Type **typing = resized_kinds(arena, family, widths);
  *index_width = 0;
  for (uint32_t i = 0; i < family->rule->types.count; i++)
    if (family->kinds[i]->kind == TYPE_INDEX) {
      *index_width = typing[i]->width;
      typing[i] = family->kinds[i];
    }
  return typing;
}

bool family_takes(const Family *family, uint32_t dimension, uint32_t width) {
  uint32_t variable = 0;
  while (family->dimension[variable] != dimension)
    variable++;
  if (family->kinds[variable]->kind == TYPE_INDEX)
    return width == 32 || width == 64;
  const Type *choices[MOST_TYPE_CHOICES];
  return rule_type_choices(family->rule, variable, width, choices) && choices[0]->kind == TYPE_INT;
}

static TypingStatus status_in(Arena *arena, const Family *family, Widths widths) {
  if (!rule_admits(family->rule, family_typing(arena, family, widths)))
    return TYPING_EXCLUDED;
  for (uint32_t i = 0; i < family->dimensions; i++)
    if (!family_takes(family, i, widths.of[i]))
      return TYPING_FOREIGN;
  uint32_t index_width = 0;
  Typing typing = family_real_typing(arena, family, widths, &index_width);
  RuleInstance instance = rule_instantiate(arena, family->rule, typing, 0, NULL);
  return module_verify(arena, instance.module) ? TYPING_INVALID : TYPING_REAL;
}

TypingStatus family_status(const Family *family, Widths widths) {
  Arena arena = {0};
  TypingStatus status = status_in(&arena, family, widths);
  arena_free(&arena);
  return status;
}
