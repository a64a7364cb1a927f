#include "rewrites/emit/examples.h"

#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"
#include "oracle/support/random.h"
#include "rewrites/rules/engine.h"
#include "rewrites/rules/instance.h"
#include "rewrites/rules/modifiers.h"

#include <math.h>

enum { ATTEMPTS = 2000, PLAIN_ATTEMPTS = 50 };

static const int64_t numbers[] = {4,  3, 12, 5,  2,  6,  7,  8,  16,  24,
                                  20, 1, 0,  -1, -2, -4, -8, 31, 127, 255};
static const double reals[] = {2, 3, 0.5, 1, -1, 0.0, -0.0, INFINITY, -INFINITY, NAN};

static bool fires(Arena *arena, const Rule *rule, const Module *program) {
  return rules_apply(&rule, 1, module_copy(arena, program), &(bool){false}).changed;
}

// The first attempts keep to a few plain values.
static Bits some_value(Arena *arena, const Rule *rule, const Type *type, Random *random,
                       bool is_plain) {
  if (type->kind == TYPE_FLOAT)
    return bits_from_word(arena, type->width,
                          float_from_double(type->format, RANDOM_PICK(random, reals)));
  const RuleNode *node = rule->nodes.items[random_below(random, rule->nodes.count)];
  if (is_plain || random_below(random, 4))
    return bits_from_int(arena, type->width,
                         numbers[random_below(random, is_plain ? 6 : COUNT_OF(numbers))]);
  if (node->kind == NODE_LITERAL && !strchr(node->name, '.'))
    return rule_literal_bits(arena, node, type->width);
  return (random_below(random, 2) ? bits_power_of_two : bits_low_mask)(arena, type->width,
                                                                       type->width - 1);
}

static Typing some_typing(Arena *arena, const Fold *fold, Random *random, uint32_t attempt) {
  static const uint32_t widths[] = {32, 8, 16, 64, 1, 4, 128};
  bool is_plain = attempt < PLAIN_ATTEMPTS;
  const Rule *rule = fold->rule;
  const Type **typing = ARENA_ARRAY(arena, const Type *, rule->types.count);
  for (uint32_t i = 0; i < rule->types.count; i++) {
    const Type *choices[MOST_TYPE_CHOICES] = {rule->types.items[i].fixed};
    uint32_t width = widths[random_below(random, is_plain ? (i ? 3 : 2) : COUNT_OF(widths))];
    uint32_t count = choices[0]                       ? 1
                     : fold_covers_width(fold, width) ? rule_type_choices(rule, i, width, choices)
                                                      : 0;
    if (!count)
      return NULL;
    typing[i] = choices[attempt > ATTEMPTS / 2 ? random_below(random, count) : 0];
  }
  return rule_admits(rule, typing) ? typing : NULL;
}

// Masks or freezes each input, so that something is known of it.
static void give_facts(Arena *arena, Function *function, Random *random) {
  const ValueIds *parameters = function_parameters(function);
  for (uint32_t i = 0; i < parameters->count; i++) {
    ValueId input = parameters->items[i];
    const Type *type = value_type(function, input);
    Cursor start = {function, 0, 0};
    Instr *made = type->kind == TYPE_INT && random_below(random, 3)
                      ? EMIT(&start, "llvm.and", type, input,
                             function_add_constant(
                                 function, constant_int(arena, type, RANDOM_PICK(random, numbers))))
                      : EMIT(&start, "llvm.freeze", type, input);
    function_replace_uses(function, input, instr_result(made));
    made->operands.items[0] = input;
  }
}

static Module *some_source(Arena *arena, const Fold *fold, uint32_t attempt) {
  Random random = {attempt + 1};
  bool is_plain = attempt < PLAIN_ATTEMPTS;
  Typing typing = some_typing(arena, fold, &random, attempt);
  if (!typing)
    return NULL;
  RuleCases cases = rule_cases(arena, fold->rule);
  const Rule *rule = rule_case(arena, fold->rule, &cases.items[attempt % cases.count]);
  Bits *values = ARENA_ARRAY(arena, Bits, rule->constants.count);
  for (uint32_t i = 0; i < rule->constants.count; i++)
    values[i] =
        some_value(arena, rule, typing[rule->constants.items[i]->types[0]], &random, is_plain);
  Module *program = module_extract(arena, rule_instantiate(arena, rule, typing, 0, values).source);
  if (rule->has_facts && rule->is_llvm && !is_plain)
    give_facts(arena, program->functions.items[0], &random);
  return !module_verify(arena, program) && fires(arena, fold->rule, program) ? program : NULL;
}

typedef enum { OTHER_CONSTANT, NO_FLAGS, OTHER_PREDICATE, OTHER_OPERAND, CHANGE_KINDS } Change;

// `choice` picks the operand and its new value. Returns false if there is no such change.
static bool change(Arena *arena, Function *function, Instr *instr, Change kind, uint32_t choice) {
  ValueId *operand = &instr->operands.items[choice % instr->operands.count];
  const Type *type = value_type(function, *operand);
  bool is_constant = value_of(function, *operand)->constant != NULL;
  choice /= instr->operands.count;
  if (kind == NO_FLAGS || kind == OTHER_PREDICATE) {
    uint32_t count = instr->op->predicates ? instr->op->predicates->count : 1;
    instr->flags = kind == NO_FLAGS ? 0 : instr->flags;
    instr->predicate = kind == NO_FLAGS ? instr->predicate : choice % count;
    return kind == NO_FLAGS ? !choice : choice < count;
  }
  if (kind == OTHER_OPERAND)
    *operand = function_add_parameter(function, 0, type, "other");
  else if (is_constant && type->kind == TYPE_FLOAT)
    *operand = function_add_constant(
        function,
        constant_bits(
            arena, type,
            bits_from_word(arena, type->width,
                           float_from_double(type->format, reals[choice % COUNT_OF(reals)]))));
  else if (is_constant && type->kind != TYPE_POINTER)
    *operand = function_add_constant(
        function, constant_int(arena, type, numbers[choice % COUNT_OF(numbers)]));
  return kind == OTHER_OPERAND ? !choice : is_constant;
}

static Module *near_miss(Arena *arena, const Rule *rule, const Module *program, Change kind) {
  uint32_t count = program->functions.items[0]->blocks.items[0].instrs.count - 1;
  for (uint32_t number = 0; number < 2 * COUNT_OF(numbers) * count; number++) {
    Module *changed = module_copy(arena, program);
    Function *function = changed->functions.items[0];
    if (!change(arena, function, function->blocks.items[0].instrs.items[number % count], kind,
                number / count))
      continue;
    function_erase_dead(function);
    if (!module_verify(arena, changed) && !fires(arena, rule, changed))
      return changed;
  }
  return NULL;
}

FoldTests fold_tests(Arena *arena, const Fold *fold) {
  static const FoldTest misses[CHANGE_KINDS] = {
      {"other_constant", "must not fire with this constant."},
      {"no_flags", "must not fire without the flags."},
      {"other_predicate", "must not fire with this predicate."},
      {"other_operand", "must not fire with this operand."}};
  FoldTests tests = {0};
  Arena scratch = {0};
  for (uint32_t attempt = 0; attempt < ATTEMPTS && !tests.count; attempt++) {
    arena_reset(&scratch);
    const Module *program = some_source(&scratch, fold, attempt);
    if (program)
      LIST_PUSH(arena, tests, (FoldTest){"fires", "fires.", module_copy(arena, program)});
  }
  for (int kind = 0; tests.count && kind < CHANGE_KINDS; kind++) {
    arena_reset(&scratch);
    const Module *miss = near_miss(&scratch, fold->rule, tests.items[0].program, (Change)kind);
    if (miss)
      LIST_PUSH(arena, tests,
                (FoldTest){misses[kind].name, misses[kind].purpose, module_copy(arena, miss)});
  }
  arena_free(&scratch);
  return tests;
}
