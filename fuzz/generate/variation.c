// Small changes to one instruction, for near twins and for mutation.
#include "fuzz/generate/parts.h"
#include "oracle/ir/verify.h"

enum { ATTEMPTS = 16, OPERATION_ATTEMPTS = 24 };

uint32_t decide_flags(const Builder *builder, const Word *word) {
  uint32_t flags = 0;
  for (uint32_t rest = word->flags; rest; rest &= rest - 1) {
    uint32_t flag = rest & -rest;
    if (builder_chance(builder, builder->style.flags / (flag & FLAGS_LOOSE ? 16 : 1)))
      flags |= flag;
  }
  return flags;
}

static uint32_t allowed_flags(const Builder *builder, const OpInfo *op) {
  const Word *word = vocabulary_word(builder->vocabulary, op);
  return word ? word->flags : 0;
}

static bool toggle_flag(Builder *builder, Instr *instr) {
  if (instr->op->form == FORM_CALL)
    return false;
  uint32_t rest = (allowed_flags(builder, instr->op) & ~(uint32_t)FLAGS_LOOSE) | instr->flags;
  for (uint32_t skip = builder_below(builder, (uint32_t)__builtin_popcount(rest)); skip; skip--)
    rest &= rest - 1;
  instr->flags ^= rest & -rest;
  return rest;
}

void vary_flags(Builder *builder, Instr *instr) {
  Instr varied = *instr;
  if (instr->flags && builder_decides(builder, CHANCE_FLAGS_DROPPED))
    varied.flags = 0;
  else
    toggle_flag(builder, &varied);
  if (instr->op->form != FORM_CALL && !instr_verify(builder_function(builder), &varied))
    instr->flags = varied.flags;
}

static bool change_predicate(Builder *builder, Instr *instr) {
  const Word *word = vocabulary_word(builder->vocabulary, instr->op);
  if (instr->op->predicates)
    instr->predicate = builder_below(builder, instr->op->predicates->count);
  return instr->op->predicates && (!word || word_has_predicate(word, instr->predicate));
}

static bool change_operation(Builder *builder, Instr *instr) {
  for (uint32_t attempt = 0; instr->op->signature && attempt < OPERATION_ATTEMPTS; attempt++) {
    const Word *word = decide_word_by_weight(builder);
    if (!word || word->op == instr->op || !word->op->signature ||
        strcmp(word->op->signature, instr->op->signature) != 0)
      continue;
    if (!((word->op->types & instr->op->types) & (TYPES_INT | TYPES_INDEX | TYPES_FLOAT)))
      continue;
    instr->op = word->op;
    instr->flags =
        builder_decides(builder, CHANCE_FLAGS_KEPT)
            ? instr->flags & word->flags
            : word->flags & ~(uint32_t)FLAGS_LOOSE & builder_below(builder, 1U << FLAG_COUNT);
    instr->attributes = NULL;
    return true;
  }
  return false;
}

static bool swap_operands(Builder *builder, Instr *instr) {
  if (instr->operands.count < 2)
    return false;
  ValueId *pair = &instr->operands.items[builder_below(builder, instr->operands.count - 1)];
  ValueId first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
  const Function *function = builder_function(builder);
  return value_type(function, pair[0]) == value_type(function, pair[1]);
}

static bool change_immediate(Builder *builder, Instr *instr) {
  if (op_build(instr->op) == build_map && instr->operands.count) {
    vary_map(builder, instr);
    return true;
  }
  if (!instr->immediates.count || instr->op->form == FORM_CUSTOM || op_is_terminator(instr->op))
    return false;
  uint64_t count = operand_type(builder_function(builder), instr, 0)->count;
  int64_t *immediate = &DECIDE_ITEM(builder->decisions, instr->immediates);
  *immediate = (int64_t)builder_below(builder, 2 * (uint32_t)count + 1) - 1;
  return *immediate >= 0 || builder_may(builder, FEATURE_POISON_POSITIONS);
}

static bool change_operand(Builder *builder, Instr *instr) {
  if (!instr->operands.count)
    return false;
  Function *function = builder_function(builder);
  uint32_t index = builder_below(builder, instr->operands.count);
  const Type *type = operand_type(function, instr, index);
  const Constant *old = operand_constant(function, instr, index);
  Domain domain = operand_domain(instr->op, index, operand_type(function, instr, 0));
  ValueId value;
  if (old && builder_decides(builder, CHANCE_CONSTANT_RELATED_TO_OLD))
    value = function_add_constant(function, decide_constant(builder, type, domain, old));
  else if (builder_chance(builder, old ? 70 : 25))
    value = build_constant_in(builder, type, domain);
  else
    value = builder_decides(builder, CHANCE_VISIBLE_VARIABLE) ? build_variable(builder, type)
                                                              : build_other_variable(builder, type);
  instr->operands.items[index] = value;
  return true;
}

bool values_are_equal(const Function *function, ValueId a, ValueId b) {
  const Constant *of_a = value_of(function, a)->constant;
  const Constant *of_b = value_of(function, b)->constant;
  return of_a && of_b ? constant_equal(function_arena(function), of_a, of_b) : a == b;
}

static bool differs(const Function *function, const Instr *a, const Instr *b) {
  if (a->op != b->op || a->flags != b->flags || a->predicate != b->predicate ||
      a->immediates.count != b->immediates.count)
    return true;
  for (uint32_t i = 0; i < a->immediates.count; i++)
    if (a->immediates.items[i] != b->immediates.items[i])
      return true;
  for (uint32_t i = 0; i < a->operands.count; i++)
    if (!values_are_equal(function, a->operands.items[i], b->operands.items[i]))
      return true;
  return false;
}

void vary_instr(Builder *builder, Instr *instr) {
  static bool (*const variations[])(Builder *, Instr *) = {
      toggle_flag,      toggle_flag,      change_predicate, change_predicate,
      change_operation, change_operation, swap_operands,    change_immediate,
      change_immediate, change_operand,   change_operand};
  for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    Instr varied = *instr;
    LIST_UNSHARE(builder_arena(builder), varied.operands);
    LIST_UNSHARE(builder_arena(builder), varied.immediates);
    if (DECIDE_PICK(builder->decisions, variations)(builder, &varied) &&
        differs(builder_function(builder), instr, &varied) &&
        !instr_verify(builder_function(builder), &varied) &&
        !vocabulary_refuses(builder->vocabulary, builder_function(builder), &varied)) {
      *instr = varied;
      return;
    }
  }
}
