// Turns a witness into IR, and has the checker find the fault in that IR afresh.
#include "rewrites/prove/search.h"

#include "oracle/ir/edit.h"
#include "rewrites/rules/instance.h"

typedef enum {
  PIN_FACTS, // the inputs that the rule's condition speaks of, which IR alone would leave free
  PIN_ALL,   // for when the checker cannot find the inputs by itself
} Pinning;

static void pin_input(Function *function, uint32_t position, WitnessInput input) {
  Arena *arena = function_arena(function);
  ValueId parameter = function_parameters(function)->items[position];
  const Type *type = value_type(function, parameter);
  const Constant *constant =
      input.poison ? constant_poison(arena, type)
                   : constant_bits(arena, type, bits_resize(arena, input.bits, type->width, true));
  function_replace_uses(function, parameter, function_add_constant(function, constant));
}

static RuleInstance build_example(Arena *arena, const Witness *witness, Pinning pinning,
                                  Proof *proof) {
  const Rule *rule = witness->family->rule;
  uint32_t index_width = 0;
  Typing typing = family_real_typing(arena, witness->family, witness->widths, &index_width);
  Bits *constants = ARENA_ARRAY(arena, Bits, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++)
    constants[i] = bits_resize(arena, witness->constants[i],
                               typing[rule->constants.items[i]->types[0]]->width, true);
  RuleInstance instance = rule_instantiate(arena, rule, typing, 0, constants);
  instance.module->index_width = index_width;
  for (uint32_t i = 0; i < rule->inputs.count; i++)
    if (!witness->inputs[i].undef &&
        typing[rule->inputs.items[i]->types[0]]->kind != TYPE_POINTER &&
        (pinning == PIN_ALL || witness->inputs[i].has_fact)) {
      pin_input(instance.source, i, witness->inputs[i]);
      pin_input(instance.target, i, witness->inputs[i]);
    }
  *proof = (Proof){.example = instance.module, .typing = typing, .constants = constants};
  return instance;
}

Proof replay_witness(Arena *arena, const Witness *witness, const CheckOptions *options) {
  Proof proof;
  RuleInstance instance = build_example(arena, witness, PIN_FACTS, &proof);
  if (witness->traps) {
    proof.result = (CheckResult){VERDICT_CRASH, "working out its constants divides by zero"};
    proof.example = module_extract(arena, instance.source);
    return proof;
  }
  CheckOptions replaying = *options;
  replaying.index_width = instance.module->index_width;
  replaying.seconds /= 4;
  CheckResult result = check_functions(arena, instance.source, instance.target, &replaying);
  if (result.verdict != VERDICT_WRONG) {
    instance = build_example(arena, witness, PIN_ALL, &proof);
    result = check_functions(arena, instance.source, instance.target, &replaying);
  }
  proof.result = result;
  if (result.verdict == VERDICT_WRONG)
    return proof;
  bool has_reason = verdict_is_undecided(result.verdict);
  proof.result = (CheckResult){VERDICT_UNKNOWN,
                               has_reason ? result.reason : "a counterexample did not replay"};
  return proof;
}
