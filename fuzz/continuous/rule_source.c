// Random programs seldom match a deep pattern, so a rule's own source is a place to start from.
// Its target and its condition play no part.
#include "fuzz/continuous/inputs.h"
#include "fuzz/generate/constants.h"
#include "oracle/ir/verify.h"
#include "rewrites/rules/instance.h"

enum { TYPING_ATTEMPTS = 12 };

static bool decide_typing(const Rule *rule, Decisions *decisions, const Type **typing) {
  static const uint32_t widths[] = {1, 2, 3, 4, 5, 8, 8, 8, 8, 16, 16, 32, 32, 33, 64, 64, 128};
  for (uint32_t i = 0; i < rule->types.count; i++) {
    typing[i] = rule->types.items[i].fixed;
    for (uint32_t attempt = 0; !typing[i] && attempt < TYPING_ATTEMPTS; attempt++) {
      const Type *choices[MOST_TYPE_CHOICES];
      uint32_t width = i && decide_chance(decisions, 40) ? typing[decide_below(decisions, i)]->width
                                                         : DECIDE_PICK(decisions, widths);
      uint32_t count = width ? rule_type_choices(rule, i, width, choices) : 0; // a pointer has none
      typing[i] = count ? choices[decide_below(decisions, count)] : NULL;
    }
    if (!typing[i])
      return false;
  }
  return rule_admits(rule, typing);
}

static const Bits *decide_values(Arena *arena, const Rule *rule, Typing typing,
                                 Decisions *decisions) {
  Bits *values = ARENA_ARRAY(arena, Bits, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++) {
    const Type *type = typing[rule->constants.items[i]->types[0]];
    if (type->kind == TYPE_FLOAT)
      values[i] = decide_float(arena, decisions, type->format);
    else if (i && decide_chance(decisions, 50))
      values[i] =
          decide_related_integer(arena, decisions, type->width, values[decide_below(decisions, i)]);
    else
      values[i] = decide_integer(arena, decisions, type->width);
  }
  return values;
}

Module *rule_source_program(Arena *arena, const Rule *rule, Decisions *decisions) {
  static const uint32_t lanes[] = {0, 0, 0, 0, 2, 3};
  const Type **typing = ARENA_ARRAY(arena, const Type *, rule->types.count);
  uint32_t attempt = 0;
  while (!decide_typing(rule, decisions, typing))
    if (++attempt == TYPING_ATTEMPTS)
      return NULL;
  const Bits *values = decide_values(arena, rule, typing, decisions);
  RuleInstance instance =
      rule_instantiate(arena, rule, typing, DECIDE_PICK(decisions, lanes), values);
  if (function_verify(arena, instance.source))
    return NULL;
  Module *program = module_copy_header(arena, instance.module);
  module_copy_function(program, instance.source, "f");
  return program;
}
