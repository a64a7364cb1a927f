#include "rewrites/rules/functions.h"

#include "oracle/dialects/common/integer.h"
#include "oracle/support/suggest.h"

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
  INT_MINIMUM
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

static const RuleFunction functions[] = {
    {"||", 2, FUNCTION_OR, .precedence = 1},
    {"&&", 2, FUNCTION_AND, .precedence = 2},
    {"|", 2, FUNCTION_ARITHMETIC, binary, TERM_OR, PRECEDENCE_BITWISE_OR},
    {"^", 2, FUNCTION_ARITHMETIC, binary, TERM_XOR, 4},
    {"&", 2, FUNCTION_ARITHMETIC, binary, TERM_AND, 5},
    {"==", 2, FUNCTION_TEST, compare, ICMP_EQ, PRECEDENCE_EQUALITY},
    {"!=", 2, FUNCTION_TEST, compare, ICMP_NE, PRECEDENCE_EQUALITY},
    {"<<", 2, FUNCTION_ARITHMETIC, binary, TERM_SHL, 7},
    {"+", 2, FUNCTION_ARITHMETIC, binary, TERM_ADD, 8},
    {"-", 2, FUNCTION_ARITHMETIC, binary, TERM_SUB, 8},
    {"*", 2, FUNCTION_ARITHMETIC, binary, TERM_MUL, 9},
    {"-", 1, FUNCTION_ARITHMETIC, derived, NEGATE, PRECEDENCE_PREFIX},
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
    {"abs", 1, FUNCTION_ARITHMETIC, derived, ABSOLUTE},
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
    {"ispow2", 1, FUNCTION_TEST, derived, IS_POWER},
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
