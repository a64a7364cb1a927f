#include "oracle/dialects/builtin/unknown.h"
#include "oracle/dialects/dialects.h"
#include "oracle/step/step.h"
#include "oracle/tensor/boundary.h"
#include "oracle/tensor/outside.h"
#include "oracle/tensor/plan.h"

static bool is_integer(const Type *type) {
  return type->kind == TYPE_INT || type->kind == TYPE_INDEX;
}

static bool are_spellings_of_one(const Step *step, const Type *a, const Type *b) {
  if (is_integer(a) && is_integer(b))
    return step_width(step, a) == step_width(step, b);
  return a->kind == b->kind && a->format == b->format && a->address_space == b->address_space;
}

static uint32_t lane_total(const Lanes *values, uint32_t count) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += values[i].count;
  return total;
}

// A lowering leaves this between two spellings of one value, whose lanes are then the same. Any
// other use has a meaning only to the pass that made it.
static void respell(Step *step) {
  const Instr *instr = step->instr;
  for (uint32_t i = 0; i < instr->operands.count + instr->results.count; i++)
    if (is_tensor_like(step, i < instr->operands.count
                                 ? step->operands[i].type
                                 : step->results[i - instr->operands.count].type))
      step_unsupported(step, "%s of a tensor, or beside tensors or linalg", instr->op->name);
  if (lane_total(step->operands, instr->operands.count) !=
      lane_total(step->results, instr->results.count))
    step_unsupported(step, "%s between values of different shapes", instr->op->name);
  const Lanes *from = step->operands;
  uint32_t next = 0;
  for (Lanes *to = step->results; to < step->results + instr->results.count; to++)
    for (uint32_t i = 0; i < to->count; i++, next++) {
      for (; next == from->count; from++)
        next = 0;
      if (!are_spellings_of_one(step, type_of_lane(from->type, next, 1),
                                type_of_lane(to->type, i, 1)))
        step_unsupported(step, "%s between different kinds or widths", instr->op->name);
      to->lanes[i] = from->lanes[next];
    }
}

bool name_is_placeholder(const char *name) {
  static const char *const stand_ins[] = {"test",
                                          "foo",
                                          "bar",
                                          "baz",
                                          "some",
                                          "other",
                                          "dummy",
                                          "use",
                                          "user",
                                          "prevent",
                                          "op",
                                          "unknown",
                                          "unregistered_dialect",
                                          "unregistered",
                                          "effect"};
  size_t length = strcspn(name, ". ");
  bool is_placeholder = name[length] != '.';
  for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
    is_placeholder |= strlen(stand_ins[i]) == length && strncmp(stand_ins[i], name, length) == 0 &&
                      !dialect_named(stand_ins[i]);
  return is_placeholder;
}

static void run_unknown(Step *step) {
  const Instr *instr = step->instr;
  bool is_placeholder = name_is_placeholder(instr->symbol) && !instr->immediates.count;
  for (uint32_t i = 0; i < instr->operands.count; i++)
    is_placeholder &= !type_is_unknown(step->operands[i].type);
  for (uint32_t i = 0; i < instr->results.count; i++)
    is_placeholder &= !type_is_unknown(step->results[i].type);
  if (!is_placeholder)
    step_unsupported(step, "the operation %.*s", unknown_name_length(instr), instr->symbol);
  tensor_plan(step)->used_placeholder = true;
  outside_call(step, instr->symbol, true);
}

static const char *verify_unknown(const Function *function, const Instr *instr) {
  (void)function;
  uint32_t regions = 0;
  LIST_EACH (is_present, instr->immediates)
    regions += *is_present != 0;
  return instr->symbol && regions == instr->regions.count ? NULL : "it lacks a name or a region";
}

static const OpInfo rows[] = {
    {UNKNOWN_OP, .meaning = run_unknown, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_unknown},
    {UNKNOWN_TERMINATOR, .form = FORM_RETURN, .verify = verify_unknown},
    {"builtin.unrealized_conversion_cast", .meaning = respell, .form = FORM_CUSTOM,
     .syntax = "$n $* : $T to $Q"},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect builtin_dialect = {.name = "builtin", .tables = tables};
