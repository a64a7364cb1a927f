#include "rewrites/rules/functions.h"

#include "oracle/dialects/common/float.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/support/suggest.h"
#include "oracle/term/float.h"

static Term unary(int op, const Term *x) { return term_unary((TermOperator)op, x[0]); }

static Term binary(int op, const Term *x) { return term_binary((TermOperator)op, x[0], x[1]); }

static Term compare(int predicate, const Term *x) {
  return integer_predicate((IntPredicate)predicate, x[0], x[1]);
}

static Term compare_with_zero(int predicate, const Term *x) {
  return integer_predicate((IntPredicate)predicate, x[0], term_like(x[0], 0));
}

static Term pick(int predicate, const Term *x) {
  return term_ite(compare(predicate, x), x[0], x[1]);
}

static Term signed_overflow(int op, const Term *x) {
  return term_overflows((TermOperator)op, true, x[0], x[1]);
}

static Term unsigned_overflow(int op, const Term *x) {
  return term_overflows((TermOperator)op, false, x[0], x[1]);
}

typedef enum {
  NEGATE,
  ABSOLUTE,
  LOG2,
  IS_POWER,
  IS_MASK,
  DISJOINT,
  INT_MAXIMUM,
  INT_MINIMUM,
  SIGN_BIT,
  INFINITE,
  NOT_A_NUMBER,
} Derived;

static Term derived(int which, const Term *x) {
  Term one = term_like(x[0], 1);
  switch ((Derived)which) {
  case NEGATE:
    return term_neg(x[0]);
  case ABSOLUTE:
    return term_ite(term_negative(x[0]), term_neg(x[0]), x[0]);
  case LOG2:
    return term_sub(term_unary(TERM_CTLZ, one), term_unary(TERM_CTLZ, x[0]));
  case IS_POWER:
    return term_and_not(term_equals(term_and(x[0], term_sub(x[0], one)), 0), term_equals(x[0], 0));
  case IS_MASK:
    return term_equals(term_and(x[0], term_add(x[0], one)), 0);
  case DISJOINT:
    return term_equals(term_and(x[0], x[1]), 0);
  case INT_MAXIMUM:
    return term_signed_max(x[0]);
  default:
    return term_signed_min(x[0]);
  }
}

static Term float_arithmetic(int op, FloatFormat format, const Term *x) {
  return op == TERM_SUB ? float_subtract(format, x[0], x[1])
                        : float_operation((TermOperator)op, format, x[0], x[1], NULL);
}

static Term float_compare(int predicate, FloatFormat format, const Term *x) {
  return floating_predicate((FloatPredicate)predicate, format, x[0], x[1]);
}

// Bit for bit, so that the zeros differ and a NaN is itself.
static Term float_identical(int predicate, FloatFormat format, const Term *x) {
  (void)format;
  return compare(predicate, x);
}

enum {
  NANS = CLASS_SIGNALLING_NAN | CLASS_QUIET_NAN,
  INFINITIES = CLASS_NEGATIVE_INFINITY | CLASS_POSITIVE_INFINITY,
  ZEROS = CLASS_NEGATIVE_ZERO | CLASS_POSITIVE_ZERO,
  NORMALS = CLASS_NEGATIVE_NORMAL | CLASS_POSITIVE_NORMAL,
  FINITES = ZEROS | NORMALS | CLASS_NEGATIVE_SUBNORMAL | CLASS_POSITIVE_SUBNORMAL,
};

static Term float_is(int classes, FloatFormat format, const Term *x) {
  return float_test_class(format, x[0], (uint32_t)classes);
}

static Term float_derived(int which, FloatFormat format, const Term *x) {
  switch ((Derived)which) {
  case NEGATE:
    return float_negate(x[0]);
  case ABSOLUTE:
    return float_abs(x[0]);
  case SIGN_BIT:
    return float_sign(x[0]);
  case IS_POWER:
    return term_and(float_test_class(format, x[0], CLASS_POSITIVE_NORMAL),
                    term_equals(term_trunc(x[0], float_fraction_width(format)), 0));
  default:
    return term_word(x[0]->store, x[0]->width,
                     which == INFINITE ? float_infinity(format) : float_default_nan(format));
  }
}

static const RuleFunction functions[] = {
    {"||", 2, FUNCTION_OR, .precedence = 1},
    {"&&", 2, FUNCTION_AND, .precedence = 2},
    {"|", 2, FUNCTION_ARITHMETIC, binary, TERM_OR, PRECEDENCE_BITWISE_OR},
    {"^", 2, FUNCTION_ARITHMETIC, binary, TERM_XOR, 4},
    {"&", 2, FUNCTION_ARITHMETIC, binary, TERM_AND, 5},
    {"==", 2, FUNCTION_TEST, compare, ICMP_EQ, PRECEDENCE_EQUALITY, float_identical, ICMP_EQ},
    {"!=", 2, FUNCTION_TEST, compare, ICMP_NE, PRECEDENCE_EQUALITY, float_identical, ICMP_NE},
    {"<<", 2, FUNCTION_ARITHMETIC, binary, TERM_SHL, 7},
    {"+", 2, FUNCTION_ARITHMETIC, binary, TERM_ADD, 8, float_arithmetic, TERM_FADD},
    {"-", 2, FUNCTION_ARITHMETIC, binary, TERM_SUB, 8, float_arithmetic, TERM_SUB},
    {"*", 2, FUNCTION_ARITHMETIC, binary, TERM_MUL, 9, float_arithmetic, TERM_FMUL},
    {"-", 1, FUNCTION_ARITHMETIC, derived, NEGATE, PRECEDENCE_PREFIX, float_derived, NEGATE},
    {"~", 1, FUNCTION_ARITHMETIC, unary, TERM_NOT, PRECEDENCE_PREFIX},
    {"!", 1, FUNCTION_NOT, .precedence = PRECEDENCE_PREFIX},

    {"udiv", 2, FUNCTION_DIVISION, binary, TERM_UDIV},
    {"sdiv", 2, FUNCTION_DIVISION, binary, TERM_SDIV},
    {"urem", 2, FUNCTION_DIVISION, binary, TERM_UREM},
    {"srem", 2, FUNCTION_DIVISION, binary, TERM_SREM},
    {"lshr", 2, FUNCTION_ARITHMETIC, binary, TERM_LSHR},
    {"ashr", 2, FUNCTION_ARITHMETIC, binary, TERM_ASHR},
    {"umulh", 2, FUNCTION_ARITHMETIC, binary, TERM_UMULH},
    {"smulh", 2, FUNCTION_ARITHMETIC, binary, TERM_SMULH},
    {"umin", 2, FUNCTION_ARITHMETIC, pick, ICMP_ULT},
    {"umax", 2, FUNCTION_ARITHMETIC, pick, ICMP_UGT},
    {"smin", 2, FUNCTION_ARITHMETIC, pick, ICMP_SLT},
    {"smax", 2, FUNCTION_ARITHMETIC, pick, ICMP_SGT},
    {"abs", 1, FUNCTION_ARITHMETIC, derived, ABSOLUTE, 0, float_derived, ABSOLUTE},
    {"log2", 1, FUNCTION_ARITHMETIC, derived, LOG2},
    {"ctpop", 1, FUNCTION_ARITHMETIC, unary, TERM_CTPOP},
    {"ctlz", 1, FUNCTION_ARITHMETIC, unary, TERM_CTLZ},
    {"cttz", 1, FUNCTION_ARITHMETIC, unary, TERM_CTTZ},
    {"intmin", 0, FUNCTION_ARITHMETIC, derived, INT_MINIMUM},
    {"intmax", 0, FUNCTION_ARITHMETIC, derived, INT_MAXIMUM},
    {"select", 3, FUNCTION_SELECT},
    {"zext", 1, FUNCTION_RESIZE},
    {"sext", 1, FUNCTION_RESIZE, .variant = true},
    {"trunc", 1, FUNCTION_RESIZE},

    {"ult", 2, FUNCTION_TEST, compare, ICMP_ULT},
    {"ule", 2, FUNCTION_TEST, compare, ICMP_ULE},
    {"ugt", 2, FUNCTION_TEST, compare, ICMP_UGT},
    {"uge", 2, FUNCTION_TEST, compare, ICMP_UGE},
    {"slt", 2, FUNCTION_TEST, compare, ICMP_SLT},
    {"sle", 2, FUNCTION_TEST, compare, ICMP_SLE},
    {"sgt", 2, FUNCTION_TEST, compare, ICMP_SGT},
    {"sge", 2, FUNCTION_TEST, compare, ICMP_SGE},
    {"nonneg", 1, FUNCTION_TEST, compare_with_zero, ICMP_SGE},
    {"ispow2", 1, FUNCTION_TEST, derived, IS_POWER, 0, float_derived, IS_POWER},
    {"ismask", 1, FUNCTION_TEST, derived, IS_MASK},
    {"disjoint", 2, FUNCTION_TEST, derived, DISJOINT},
    {"sadd_overflows", 2, FUNCTION_TEST, signed_overflow, TERM_ADD},
    {"ssub_overflows", 2, FUNCTION_TEST, signed_overflow, TERM_SUB},
    {"smul_overflows", 2, FUNCTION_TEST, signed_overflow, TERM_MUL},
    {"sshl_overflows", 2, FUNCTION_TEST, signed_overflow, TERM_SHL},
    {"uadd_overflows", 2, FUNCTION_TEST, unsigned_overflow, TERM_ADD},
    {"usub_overflows", 2, FUNCTION_TEST, unsigned_overflow, TERM_SUB},
    {"umul_overflows", 2, FUNCTION_TEST, unsigned_overflow, TERM_MUL},
    {"ushl_overflows", 2, FUNCTION_TEST, unsigned_overflow, TERM_SHL},
    {"oneuse", 1, FUNCTION_ONE_USE},
    {"noundef", 1, FUNCTION_NO_UNDEF},
    {"same_type", 2, FUNCTION_SAME_TYPE},

    {"fdiv", 2, FUNCTION_ARITHMETIC, .float_meaning = float_arithmetic, TERM_FDIV},
    {"inf", 0, FUNCTION_ARITHMETIC, .float_meaning = float_derived, INFINITE},
    {"nan", 0, FUNCTION_ARITHMETIC, .float_meaning = float_derived, NOT_A_NUMBER},
    {"oeq", 2, FUNCTION_TEST, .float_meaning = float_compare, FCMP_OEQ},
    {"olt", 2, FUNCTION_TEST, .float_meaning = float_compare, FCMP_OLT},
    {"ole", 2, FUNCTION_TEST, .float_meaning = float_compare, FCMP_OLE},
    {"ogt", 2, FUNCTION_TEST, .float_meaning = float_compare, FCMP_OGT},
    {"oge", 2, FUNCTION_TEST, .float_meaning = float_compare, FCMP_OGE},
    {"isnan", 1, FUNCTION_TEST, .float_meaning = float_is, NANS},
    {"isinf", 1, FUNCTION_TEST, .float_meaning = float_is, INFINITIES},
    {"iszero", 1, FUNCTION_TEST, .float_meaning = float_is, ZEROS},
    {"isnormal", 1, FUNCTION_TEST, .float_meaning = float_is, NORMALS},
    {"isfinite", 1, FUNCTION_TEST, .float_meaning = float_is, FINITES},
    {"signbit", 1, FUNCTION_TEST, .float_meaning = float_derived, SIGN_BIT},
};

const RuleFunction *rule_function_named(const char *name, int arity) {
  for (const RuleFunction *row = functions; row < functions + COUNT_OF(functions); row++)
    if (strcmp(row->name, name) == 0 && (arity < 0 || row->arity == (uint32_t)arity))
      return row;
  return NULL;
}

const char *rule_function_suggestion(Arena *arena, const char *typed) {
  const char *names[COUNT_OF(functions)];
  for (size_t i = 0; i < COUNT_OF(functions); i++)
    names[i] = functions[i].name;
  return suggestion(arena, typed, names, COUNT_OF(functions), "");
}

bool node_is_truth(const RuleNode *node) {
  return node->kind == NODE_FUNCTION && !node_is_function(node, FUNCTION_ARITHMETIC) &&
         !node_is_function(node, FUNCTION_DIVISION) && !node_is_function(node, FUNCTION_SELECT) &&
         !node_is_function(node, FUNCTION_RESIZE);
}
