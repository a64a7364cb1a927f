// affine.apply, min and max. AffineOps.td says little of overflow or of bad divisors: MLIR 22
// lowers them to undefined behaviour, and earlier versions wrap.
#include "oracle/dialects/affine/map.h"
#include "oracle/dialects/common/division.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/dialects/dialects.h"

static const char *const operator_names[] = {"+", "-", "*", "mod", "floordiv", "ceildiv"};
const Predicates affine_operators = {COUNT_OF(operator_names), operator_names};

static void strictly_ub_if(Step *step, Term condition, const char *point) {
  condition = term_and_not(condition, step->poison);
  if (!term_is_false(condition))
    step_ub_if(step, term_and(condition, step_strict_reading(step, point)), point);
}

static Term apply_operator(Step *step, AffineCode code, Term a, Term b) {
  static const TermOperator operators[] = {TERM_ADD, TERM_SUB, TERM_MUL};
  static const Division divisions[] = {MODULUS_SIGNED, QUOTIENT_SIGNED_DOWN, QUOTIENT_SIGNED_UP};
  if (code < AFFINE_MOD) {
    strictly_ub_if(step, term_overflows(operators[code], true, a, b),
                   "signed overflow in an affine map");
    return term_binary(operators[code], a, b);
  }
  // Under the lenient reading such inputs are passed over, and poison is allowed to spread.
  static const char point[] = "an affine divisor that is not positive";
  Term bad = term_sle(b, term_like(b, 0));
  if (!term_is_constant(b))
    bad = term_or(bad, step->poison);
  if (!term_is_false(bad)) {
    Term strict = step_strict_reading(step, point);
    step_ub_if(step, term_and(bad, strict), point);
    step_assume(step, term_or(strict, term_not(term_and(step->reach, bad))));
  }
  return division_result(divisions[code - AFFINE_MOD], a, b);
}

// The row's variant is the predicate under which an earlier result is picked over a later one.
static Term apply_map(Step *step, const Term *x) {
  const int64_t *code = step->instr->immediates.items;
  TermList stack = {0};
  for (uint32_t i = 0; i < step->instr->operands.count; i++)
    step->poison = term_or(step->poison, step->lane[i].poison);
  for (uint32_t i = 1; i < step->instr->immediates.count; i++) {
    if (code[i] == AFFINE_CONSTANT) {
      LIST_PUSH(step->arena, stack, term_int(step->terms, step->width, code[++i]));
    } else if (code[i] == AFFINE_OPERAND) {
      LIST_PUSH(step->arena, stack, x[code[++i]]);
    } else {
      Term right = stack.items[--stack.count];
      LIST_LAST(stack) = apply_operator(step, (AffineCode)code[i], LIST_LAST(stack), right);
    }
  }
  Term value = stack.items[0];
  for (uint32_t i = 1; i < stack.count; i++)
    value = term_ite(integer_predicate((IntPredicate)step_variant(step), value, stack.items[i]),
                     value, stack.items[i]);
  return value;
}

static const char *verify_map(const Function *function, const Instr *instr) {
  const int64_t *code = instr->immediates.items;
  uint32_t count = instr->immediates.count;
  if (instr->results.count != 1 || result_type(function, instr, 0) != type_index())
    return "its result is an index";
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != type_index())
      return "its operands are indexes";
  int64_t depth = 0;
  bool is_whole = count > 1 && (uint64_t)code[0] <= instr->operands.count;
  for (uint32_t i = 1; is_whole && i < count; i++) {
    if (code[i] == AFFINE_CONSTANT)
      is_whole = ++i < count && ++depth;
    else if (code[i] == AFFINE_OPERAND)
      is_whole = ++i < count && (uint64_t)code[i] < instr->operands.count && ++depth;
    else
      is_whole = (uint64_t)code[i] < AFFINE_CONSTANT && --depth > 0;
  }
  return is_whole && (depth == 1 || instr->op->variant) ? NULL : "its map does not fit it";
}

#define MAP(name, predicate)                                                                       \
  {name,                                                                                           \
   .types = TYPES_INDEX | TYPES_SCALAR,                                                            \
   .lane = apply_map,                                                                              \
   .variant = (predicate),                                                                         \
   .form = FORM_CUSTOM,                                                                            \
   .verify = verify_map}

static const OpInfo rows[] = {
    MAP("affine.apply", 0),
    MAP("affine.min", ICMP_SLT),
    MAP("affine.max", ICMP_SGT),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, NULL};

const Dialect affine_dialect = {.name = "affine", .tables = tables};
