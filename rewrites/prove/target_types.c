// A rule applies only where its target is well typed, but a compiler's pattern does not look. This
// finds the types at which such a pattern would make invalid IR.
#include "rewrites/prove/search.h"

#include "oracle/ir/verify.h"
#include "rewrites/rules/instance.h"

static const uint32_t widths[] = {8, 16, 32, 64, 1, 24, 128};
enum { MOST_TYPINGS = 2401 };
static const double SECONDS_FOR_A_TYPING = 1;

// The two rules number the nodes of their source alike. Returns NULL, or what is wrong.
static const char *target_fault(Arena *arena, const Rule *matcher, const Rule *rule,
                                Typing matched) {
  const Type **typing = ARENA_ARRAY(arena, const Type *, rule->types.count);
  for (uint32_t i = 0; i < rule->types.count; i++)
    typing[i] = rule->types.items[i].fixed;
  LIST_EACH (node, matcher->nodes)
    for (uint32_t i = 0; (*node)->in_source && i < (*node)->type_count; i++) {
      const Type **bound = &typing[rule->nodes.items[(*node)->id]->types[i]];
      const Type *type = matched[(*node)->types[i]];
      if (*bound && *bound != type)
        return "its target needs a value to have another type than it has here";
      *bound = type;
    }
  if (!rule_admits(rule, typing))
    return "a cast in its target cannot convert between these types";
  return module_verify(arena, rule_instantiate(arena, rule, typing, 0, NULL).module)
             ? "an operation of its target does not take these types"
             : NULL;
}

static Proof example_of(Arena *arena, const Witness *witness, const char *fault) {
  Proof proof = {{VERDICT_INVALID, fault}};
  const Rule *matcher = witness->family->rule;
  proof.typing = family_real_typing(arena, witness->family, witness->widths, &(uint32_t){0});
  Bits *constants = ARENA_ARRAY(arena, Bits, matcher->constants.count);
  for (uint32_t i = 0; i < matcher->constants.count; i++)
    constants[i] = bits_resize(arena, witness->constants[i],
                               proof.typing[matcher->constants.items[i]->types[0]]->width, true);
  proof.example =
      module_extract(arena, rule_instantiate(arena, matcher, proof.typing, 0, constants).source);
  proof.typing = NULL; // it is the matcher's
  return proof;
}

Proof find_ill_typed_target(Arena *arena, const Rule *matcher, const Rule *rule,
                            const CheckOptions *options) {
  Search search = {arena, matcher, .options = *options, .goal = GOAL_USE};
  rule_families(arena, matcher, &search.families);
  Arena scratch = {0};
  const char *fault = NULL;
  LIST_EACH (family, search.families)
    for (uint32_t number = 0; number < MOST_TYPINGS && !search.witness; number++) {
      Widths chosen = {0};
      uint32_t rest = number;
      for (uint32_t i = 0; i < family->dimensions; i++, rest /= COUNT_OF(widths))
        chosen.of[i] = widths[rest % COUNT_OF(widths)];
      if (rest)
        break;
      if (family_status(family, chosen) != TYPING_REAL)
        continue;
      arena_reset(&scratch);
      fault = target_fault(&scratch, matcher, rule,
                           family_real_typing(&scratch, family, chosen, &(uint32_t){0}));
      if (fault)
        search_at(&search, family, chosen, METHOD_LADDER, SECONDS_FOR_A_TYPING);
    }
  arena_free(&scratch);
  return search.witness ? example_of(arena, search.witness, fault) : (Proof){{VERDICT_TESTED}};
}
