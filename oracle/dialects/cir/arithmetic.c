// Arithmetic and comparisons, as C defines them. An operand's type decides its signedness.
#include "oracle/dialects/cir/tables.h"
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/integer.h"

static const char *const comparison_names[] = {"lt", "le", "gt", "ge", "eq", "ne"};
static const char *const unary_names[] = {"inc", "dec", "plus", "minus", "not"};
static const char *const binary_names[] = {"mul", "div", "rem", "add", "sub",
                                           "and", "xor", "or",  "max"};
static const char *const shift_names[] = {"right", "left"};
static const Predicates comparisons = {CIR_COMPARISON_COUNT, comparison_names};
static const Predicates unary_kinds = {CIR_UNARY_COUNT, unary_names};
static const Predicates binary_kinds = {CIR_BINARY_COUNT, binary_names};
static const Predicates shift_kinds = {COUNT_OF(shift_names), shift_names};

static Term is_less(const Type *type, Term a, Term b) {
  if (type->kind == TYPE_FLOAT)
    return float_less(type->format, a, b);
  return cir_is_signed(type) ? term_slt(a, b) : term_ult(a, b);
}

// C17 6.5.8 and 6.5.9. A NaN is neither less than, greater than nor equal to anything. True is 1,
// or in a vector all ones.
static Term compare(Step *step, const Term *x) {
  const Type *type = step_operand_scalar(step, 0);
  Term less = is_less(type, x[0], x[1]), greater = is_less(type, x[1], x[0]);
  Term equal =
      type->kind == TYPE_FLOAT ? float_equal(type->format, x[0], x[1]) : term_eq(x[0], x[1]);
  const Term answers[] = {
      [CIR_LT] = less,    [CIR_LE] = term_or(less, equal),
      [CIR_GT] = greater, [CIR_GE] = term_or(greater, equal),
      [CIR_EQ] = equal,   [CIR_NE] = term_not(equal),
  };
  return term_resize(answers[step->instr->predicate], step->width,
                     step->results[0].type->kind == TYPE_VECTOR);
}

static Term unless_overflowing(Step *step, TermOperator op, Term a, Term b) {
  if (step_has_flag(step, FLAG_NSW))
    step_poison_if(step, term_overflows(op, true, a, b), "signed overflow under nsw");
  if (step_has_flag(step, FLAG_NUW))
    step_poison_if(step, term_overflows(op, false, a, b), "unsigned overflow under nuw");
  return term_binary(op, a, b);
}

static Term divide(Step *step, TermOperator if_signed, TermOperator if_unsigned, const Term *x) {
  bool is_signed = cir_is_signed(step->lane_type);
  require_divisible(step, is_signed);
  return term_binary(is_signed ? if_signed : if_unsigned, x[0], x[1]);
}

static Term integer_arithmetic(Step *step, CirBinary kind, const Term *x) {
  switch (kind) {
  case CIR_MUL:
    return unless_overflowing(step, TERM_MUL, x[0], x[1]);
  case CIR_DIV:
    return divide(step, TERM_SDIV, TERM_UDIV, x);
  case CIR_REM:
    return divide(step, TERM_SREM, TERM_UREM, x);
  case CIR_ADD:
    return unless_overflowing(step, TERM_ADD, x[0], x[1]);
  case CIR_SUB:
    return unless_overflowing(step, TERM_SUB, x[0], x[1]);
  case CIR_AND:
    return term_and(x[0], x[1]);
  case CIR_XOR:
    return term_xor(x[0], x[1]);
  case CIR_OR:
    return term_or(x[0], x[1]);
  default:
    return term_ite(is_less(step->lane_type, x[1], x[0]), x[0], x[1]);
  }
}

static Term float_arithmetic(Step *step, CirBinary kind, const Term *x) {
  static const TermOperator operators[] = {
      [CIR_MUL] = TERM_FMUL, [CIR_DIV] = TERM_FDIV, [CIR_REM] = TERM_FREM, [CIR_ADD] = TERM_FADD};
  if (kind == CIR_SUB)
    return floating_subtract(step, x);
  Term value = float_operation(operators[kind], operand_format(step), x[0], x[1], NULL);
  return floating_rounded_result(step, value, x, 2);
}

static Term arithmetic(Step *step, CirBinary kind, const Term *x) {
  return step->lane_type->kind == TYPE_FLOAT ? float_arithmetic(step, kind, x)
                                             : integer_arithmetic(step, kind, x);
}

static Term binary(Step *step, const Term *x) {
  return arithmetic(step, (CirBinary)step->instr->predicate, x);
}

static Term unary(Step *step, const Term *x) {
  const Type *type = step->lane_type;
  bool is_float = type->kind == TYPE_FLOAT;
  Term one = term_word(step->terms, type->width, is_float ? float_from_double(type->format, 1) : 1);
  switch ((CirUnary)step->instr->predicate) {
  case CIR_INC:
    return arithmetic(step, CIR_ADD, (Term[]){x[0], one});
  case CIR_DEC:
    return arithmetic(step, CIR_SUB, (Term[]){x[0], one});
  case CIR_PLUS:
    return x[0];
  case CIR_MINUS:
    return is_float ? float_negate(x[0])
                    : unless_overflowing(step, TERM_SUB, term_like(x[0], 0), x[0]);
  default:
    return term_not(x[0]);
  }
}

static Term shift(Step *step, const Term *x) {
  step_poison_if(step, term_not(term_below(x[1], step->width)), "a shift by the width or more");
  Term amount = term_resize(x[1], step->width, false);
  if (step->instr->predicate == CIR_LEFT)
    return term_shl(x[0], amount);
  return cir_is_signed(step->lane_type) ? term_ashr(x[0], amount) : term_lshr(x[0], amount);
}

// Checks the types, and that the lanes of operand 0 are of one of the kinds in `lanes`.
static const char *check_lanes(const Function *function, const Instr *instr, const char *letters,
                               const char *lanes) {
  const char *fault = cir_check_types(function, instr, letters);
  if (fault)
    return fault;
  const Type *lane = type_scalar(operand_type(function, instr, 0));
  if (instr->flags && !cir_type_is(lane, 'i'))
    return "its flags need an integer type";
  for (; *lanes; lanes++)
    if (cir_type_is(lane, *lanes))
      return NULL;
  return "it does not take these types";
}

// Whether `other` has an integer for each lane of `type`.
static bool has_integer_lanes(const Type *other, const Type *type) {
  return cir_type_is(type_scalar(other), 'i') && type_bool_like(other) == type_bool_like(type);
}

static const char *verify_compare(const Function *function, const Instr *instr) {
  const char *fault = check_lanes(function, instr, ".0>.", "ibfp");
  if (fault)
    return fault;
  const Type *operand = operand_type(function, instr, 0), *result = result_type(function, instr, 0);
  return has_integer_lanes(result, operand) || result == type_like(operand, cir_bool())
             ? NULL
             : "its result needs a bool or an integer for each lane";
}

static const char *verify_vector_compare(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, "v0>v");
  return fault ? fault : verify_compare(function, instr);
}

static const char *verify_unary(const Function *function, const Instr *instr) {
  return check_lanes(function, instr, ".>0", instr->predicate == CIR_NOT ? "ib" : "if");
}

static const char *verify_binary(const Function *function, const Instr *instr) {
  uint32_t kind = instr->predicate;
  return check_lanes(function, instr, ".0>0", kind <= CIR_SUB ? "if" : kind <= CIR_OR ? "ib" : "i");
}

static const char *verify_shift(const Function *function, const Instr *instr) {
  const char *fault = check_lanes(function, instr, "..>0", "i");
  return fault || has_integer_lanes(operand_type(function, instr, 1),
                                    operand_type(function, instr, 0))
             ? fault
             : "its amount needs an integer for each lane";
}

static const char *verify_select(const Function *function, const Instr *instr) {
  return cir_check_types(function, instr, "b.1>1");
}

static const OpInfo rows[] = {
    CIR_ROW("cir.cmp", verify_compare, .lane = compare, .predicates = &comparisons),
    CIR_ROW("cir.vec.cmp", verify_vector_compare, .lane = compare, .predicates = &comparisons),
    CIR_ROW("cir.unary", verify_unary, .lane = unary, .predicates = &unary_kinds,
            .flags = FLAG_NSW),
    CIR_ROW("cir.binop", verify_binary, .lane = binary, .predicates = &binary_kinds,
            .flags = FLAGS_WRAP),
    CIR_ROW("cir.shift", verify_shift, .lane = shift, .predicates = &shift_kinds,
            .traits = TRAIT_SHIFTS),
    CIR_ROW("cir.select", verify_select, .meaning = composite_select),
};
const OpTable cir_arithmetic_table = OP_TABLE(rows);
