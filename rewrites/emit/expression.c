// Constant expressions and conditions, on APInt and APFloat. Each has the meaning of its row in
// rules/functions.c at every width; the proof shows that none divides by zero.
#include "rewrites/emit/writer.h"

#include "rewrites/rules/evaluate.h"
#include "rewrites/rules/functions.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST_EXPRESSION = 20000 }; // a named subterm is written out wherever it is used

// $a and $b are the arguments, in parentheses if need be; $A and $B are them as they are, and $m is
// the measure of the result's type. A form with a space outside brackets is not yet enclosed.
typedef struct {
  const char *name;
  uint32_t arity;
  const char *integer, *real;
  const char *known; // on KnownBits; for a test, an optional<bool>
} Form;

static const Form forms[] = {
    {"|", 2, "$a | $b", NULL, "$a | $b"},
    {"^", 2, "$a ^ $b", NULL, "$a ^ $b"},
    {"&", 2, "$a & $b", NULL, "$a & $b"},
    {"==", 2, "$a == $b", "$a.bitwiseIsEqual($B)", "KnownBits::eq($A, $B)"},
    {"!=", 2, "$a != $b", "!$a.bitwiseIsEqual($B)", "KnownBits::ne($A, $B)"},
    {"<<", 2, "$a.shl($B)"},
    {"+", 2, "$a + $b", "withDefaultNaN($a + $b)", "KnownBits::add($A, $B)"},
    {"-", 2, "$a - $b", "withDefaultNaN($a - $b)", "KnownBits::sub($A, $B)"},
    {"*", 2, "$a * $b", "withDefaultNaN($a * $b)", "KnownBits::mul($A, $B)"},
    {"-", 1, "-$a", "llvm::neg($A)"},
    {"~", 1, "~$a", NULL, "$a ^ KnownBits::makeConstant(APInt::getAllOnes($m))"},
    {"udiv", 2, "$a.udiv($B)"},
    {"sdiv", 2, "$a.sdiv($B)"},
    {"urem", 2, "$a.urem($B)"},
    {"srem", 2, "$a.srem($B)"},
    {"lshr", 2, "$a.lshr($B)"},
    {"ashr", 2, "$a.ashr($B)"},
    {"umulh", 2, "llvm::APIntOps::mulhu($A, $B)"},
    {"smulh", 2, "llvm::APIntOps::mulhs($A, $B)"},
    {"umin", 2, "llvm::APIntOps::umin($A, $B)"},
    {"umax", 2, "llvm::APIntOps::umax($A, $B)"},
    {"smin", 2, "llvm::APIntOps::smin($A, $B)"},
    {"smax", 2, "llvm::APIntOps::smax($A, $B)"},
    {"abs", 1, "$a.abs()", "llvm::abs($A)"},
    {"log2", 1, "number($m, int($a.logBase2()))"},
    {"ctpop", 1, "number($m, $a.popcount())"},
    {"ctlz", 1, "number($m, $a.countl_zero())"},
    {"cttz", 1, "number($m, $a.countr_zero())"},
    {"intmin", 0, "APInt::getSignedMinValue($m)"},
    {"intmax", 0, "APInt::getSignedMaxValue($m)"},
    {"zext", 1, "$a.zextOrTrunc($m)", NULL, "$a.zextOrTrunc($m)"},
    {"sext", 1, "$a.sextOrTrunc($m)", NULL, "$a.sextOrTrunc($m)"},
    {"trunc", 1, "$a.zextOrTrunc($m)", NULL, "$a.zextOrTrunc($m)"},
    {"ult", 2, "$a.ult($B)", NULL, "KnownBits::ult($A, $B)"},
    {"ule", 2, "$a.ule($B)", NULL, "KnownBits::ule($A, $B)"},
    {"ugt", 2, "$a.ugt($B)", NULL, "KnownBits::ugt($A, $B)"},
    {"uge", 2, "$a.uge($B)", NULL, "KnownBits::uge($A, $B)"},
    {"slt", 2, "$a.slt($B)", NULL, "KnownBits::slt($A, $B)"},
    {"sle", 2, "$a.sle($B)", NULL, "KnownBits::sle($A, $B)"},
    {"sgt", 2, "$a.sgt($B)", NULL, "KnownBits::sgt($A, $B)"},
    {"sge", 2, "$a.sge($B)", NULL, "KnownBits::sge($A, $B)"},
    {"nonneg", 1, "$a.isNonNegative()", NULL, "knownNonNegative($A)"},
    {"ispow2", 1, "$a.isPowerOf2()", "isNormalPowerOfTwo($A)"},
    {"ismask", 1, "($a.isZero() || $a.isMask())"},
    {"disjoint", 2, "!$a.intersects($B)", NULL, "knownZero($a & $b)"},
    {"sadd_overflows", 2, "overflows(&APInt::sadd_ov, $A, $B)"},
    {"ssub_overflows", 2, "overflows(&APInt::ssub_ov, $A, $B)"},
    {"smul_overflows", 2, "overflows(&APInt::smul_ov, $A, $B)"},
    {"sshl_overflows", 2, "$a.shl($B).ashr($B) != $a"},
    {"uadd_overflows", 2, "overflows(&APInt::uadd_ov, $A, $B)"},
    {"usub_overflows", 2, "$a.ult($B)"},
    {"umul_overflows", 2, "overflows(&APInt::umul_ov, $A, $B)"},
    {"ushl_overflows", 2, "$a.shl($B).lshr($B) != $a"},
    {"fdiv", 2, NULL, "withDefaultNaN($a / $b)"},
    {"inf", 0, NULL, "APFloat::getInf($m)"},
    {"nan", 0, NULL, "APFloat::getQNaN($m)"},
    {"oeq", 2, NULL, "$a == $b"},
    {"olt", 2, NULL, "$a < $b"},
    {"ole", 2, NULL, "$a <= $b"},
    {"ogt", 2, NULL, "$a > $b"},
    {"oge", 2, NULL, "$a >= $b"},
    {"isnan", 1, NULL, "$a.isNaN()"},
    {"isinf", 1, NULL, "$a.isInfinity()"},
    {"iszero", 1, NULL, "$a.isZero()"},
    {"isnormal", 1, NULL, "$a.isNormal()"},
    {"isfinite", 1, NULL, "$a.isFinite()"},
    {"signbit", 1, NULL, "$a.isNegative()"},
};

static const Form *form_of(Writer *writer, const RuleNode *node) {
  for (const Form *form = forms; form < forms + COUNT_OF(forms); form++)
    if (strcmp(form->name, node->function->name) == 0 && form->arity == node->args.count)
      return form;
  writer_refuse(writer, "'%s' has no C++ here", node->function->name);
}

static const char *enclosed(Writer *writer, const char *text) {
  bool is_open = strchr("-~!", *text) != NULL;
  int depth = 0;
  for (const char *at = text; *at; at++) {
    depth += (strchr("({[", *at) != NULL) - (strchr(")}]", *at) != NULL);
    is_open |= *at == ' ' && !depth;
  }
  return is_open ? FORMAT(writer, "(%s)", text) : text;
}

static const char *negated(Writer *writer, const char *truth) {
  if (*truth == '!' && enclosed(writer, truth + 1) == truth + 1)
    return truth + 1;
  return FORMAT(writer, "!%s", enclosed(writer, truth));
}

static const char *filled(Writer *writer, const char *form, const RuleNode *node,
                          const char *(*argument_text)(Writer *, const RuleNode *)) {
  const char *arguments[2] = {"", ""}, *text = "";
  for (uint32_t i = 0; i < node->args.count; i++)
    arguments[i] = argument_text(writer, node->args.items[i]);
  for (const char *hole; (hole = strchr(form, '$')); form = hole + 2) {
    const char *argument = arguments[tolower(hole[1]) == 'b'];
    text = FORMAT(writer, "%s%.*s%s", text, (int)(hole - form), form,
                  hole[1] == 'm'     ? measure_of(writer, node->types[0])
                  : islower(hole[1]) ? enclosed(writer, argument)
                                     : argument);
  }
  return FORMAT(writer, "%s%s", text, form);
}

static const char *literal(Writer *writer, const RuleNode *node) {
  const char *measure = measure_of(writer, node->types[0]);
  if (rule_type_is_float(writer->rule, node->types[0])) {
    double value = strtod(node->name, NULL);
    return FORMAT(writer, "real(%s, %s)", measure,
                  isinf(value) ? (value < 0 ? "-HUGE_VAL" : "HUGE_VAL")
                               : float_literal(writer->arena, FLOAT_DOUBLE,
                                               float_from_double(FLOAT_DOUBLE, value)));
  }
  Bits value = rule_literal_bits(writer->arena, node, 4 * (uint32_t)strlen(node->name) + 1);
  const char *digits = bits_decimal(writer->arena, value, true);
  return strlen(digits) <= 18 ? FORMAT(writer, "number(%s, %s)", measure, digits)
                              : FORMAT(writer, "APInt(%u, \"%s\", 10).sextOrTrunc(%s)", value.width,
                                       digits, measure);
}

static const char *truth_of(Writer *writer, const RuleNode *node, bool wanted);

static const char *limited(Writer *writer, const char *text) {
  if (strlen(text) > LONGEST_EXPRESSION)
    writer_refuse(writer, "an expression is past the limit of %d characters", LONGEST_EXPRESSION);
  return text;
}

static const char *value_of_constant(Writer *writer, const RuleNode *node);

static const char *applied(Writer *writer, const RuleNode *node) {
  const RuleNode *first = node->args.count ? node->args.items[0] : node;
  const Form *form = form_of(writer, node);
  return filled(writer,
                rule_type_is_float(writer->rule, first->types[0]) ? form->real : form->integer,
                node, value_of_constant);
}

static const char *value_of_constant(Writer *writer, const RuleNode *node) {
  if (node->kind == NODE_CONSTANT)
    return written(writer, node)->lanes;
  if (node->kind == NODE_LITERAL)
    return literal(writer, node);
  if (node->kind == NODE_WIDTH || node_is_truth(node)) {
    const char *number = node->kind == NODE_WIDTH ? width_of(writer, rule_measured_type(node))
                                                  : truth_of(writer, node, true);
    return FORMAT(writer, "number(%s, %s)", measure_of(writer, node->types[0]), number);
  }
  if (!node_is_function(node, FUNCTION_SELECT))
    return limited(writer, applied(writer, node));
  const char *condition = enclosed(writer, truth_of(writer, node->args.items[0], true));
  const char *then = value_of_constant(writer, node->args.items[1]);
  return limited(writer, FORMAT(writer, "%s ? %s : %s", condition, then,
                                value_of_constant(writer, node->args.items[2])));
}

static const char *hoisted(Writer *writer, const RuleNode *node, const char *type, const char *wish,
                           const char *expression) {
  Written *known = written(writer, node);
  if (!known->fact) {
    known->fact = new_variable(writer, wish);
    write_line(writer, "%s %s = %s;", type, known->fact, expression);
  }
  return known->fact;
}

static const char *known_form(Writer *writer, const RuleNode *node) {
  const char *form = form_of(writer, node)->known;
  if (!writer->rule->is_llvm)
    writer_refuse(writer,
                  "its condition speaks of an input, of which an MLIR pattern knows nothing");
  if (!form || rule_type_is_float(writer->rule, node->args.items[0]->types[0]))
    writer_refuse(writer, "known bits cannot tell '%s' of an input", node->function->name);
  return form;
}

static const char *known_bits(Writer *writer, const RuleNode *node) {
  if (node->is_constant)
    return FORMAT(writer, "KnownBits::makeConstant(%s)", value_of_constant(writer, node));
  if (node->kind == NODE_INPUT) {
    const char *value = written(writer, node)->value;
    return hoisted(writer, node, "KnownBits", FORMAT(writer, "known%s", value),
                   FORMAT(writer, "computeKnownBits(%s, Root->getDataLayout())", value));
  }
  if (node_is_truth(node))
    writer_refuse(writer, "it computes with a truth about an input");
  return limited(writer, filled(writer, known_form(writer, node), node, known_bits));
}

static const char *program_truth(Writer *writer, const RuleNode *node, bool wanted) {
  const Written *argument = written(writer, node->args.items[0]);
  if (node_is_function(node, FUNCTION_ONE_USE)) {
    bool is_whole = node->args.items[0]->type_count > 1 || writer->rule->is_llvm;
    const char *subject = argument->handle && is_whole ? argument->handle : argument->value;
    const char *test = FORMAT(writer, "%s%shasOneUse()", subject, is_whole ? "->" : ".");
    return FORMAT(writer, "%s%s", wanted ? "" : "!", hoisted(writer, node, "bool", "oneUse", test));
  }
  if (!writer->rule->is_llvm)
    writer_refuse(writer, "an MLIR pattern cannot tell noundef");
  return wanted ? hoisted(writer, node, "bool", "noUndef",
                          FORMAT(writer, "isGuaranteedNotToBeUndefOrPoison(%s)", argument->value))
                : "false";
}

// An expression that is true only if the node's truth is surely `wanted`.
static const char *truth_of(Writer *writer, const RuleNode *node, bool wanted) {
  FunctionKind kind = node->kind == NODE_FUNCTION ? node->function->kind : FUNCTION_ARITHMETIC;
  if (kind == FUNCTION_NOT)
    return truth_of(writer, node->args.items[0], !wanted);
  if (kind == FUNCTION_AND || kind == FUNCTION_OR) {
    const char *parts[2];
    for (int i = 0; i < 2; i++) {
      const RuleNode *part = node->args.items[i];
      parts[i] = truth_of(writer, part, wanted);
      if (!node_is_function(part, kind) && (strstr(parts[i], "&&") || strstr(parts[i], "||")))
        parts[i] = enclosed(writer, parts[i]);
    }
    bool needs_both = (kind == FUNCTION_AND) == wanted;
    if (needs_both && (strcmp(parts[0], "true") == 0 || strcmp(parts[1], "true") == 0))
      return parts[strcmp(parts[0], "true") == 0];
    return limited(writer,
                   FORMAT(writer, "%s %s %s", parts[0], needs_both ? "&&" : "||", parts[1]));
  }
  if (kind == FUNCTION_SAME_TYPE)
    return "true";
  if (kind == FUNCTION_ONE_USE || kind == FUNCTION_NO_UNDEF)
    return program_truth(writer, node, wanted);
  if (!node->is_constant && kind == FUNCTION_TEST)
    return FORMAT(writer, "%s == %s", filled(writer, known_form(writer, node), node, known_bits),
                  wanted ? "true" : "false");
  if (!node->is_constant && !writer->rule->is_llvm)
    writer_refuse(writer,
                  "its condition speaks of an input, of which an MLIR pattern knows nothing");
  if (!node->is_constant)
    return FORMAT(writer, "knownZero(%s) == %s", known_bits(writer, node),
                  wanted ? "false" : "true");
  const char *truth =
      kind == FUNCTION_TEST
          ? applied(writer, node)
          : FORMAT(writer, "!%s.isZero()", enclosed(writer, value_of_constant(writer, node)));
  return wanted ? truth : negated(writer, truth);
}

// The parameters of a function of one lane, and the constants that it is given.
typedef struct {
  const char *parameters, *arguments;
} LaneFunction;

static void add_lanes(Writer *writer, LaneFunction *function, const RuleNode *node,
                      const char *name, const char *lanes) {
  const char *type = rule_type_is_float(writer->rule, node->types[0]) ? "APFloat" : "APInt";
  function->parameters =
      with_comma(writer, function->parameters, FORMAT(writer, "const %s &%s", type, name));
  function->arguments = with_comma(writer, function->arguments, lanes);
}

static LaneFunction lanes_read(Writer *writer, const RuleNode *root) {
  bool is_read[LIMIT_RULE_NODES] = {0};
  is_read[root->id] = true;
  for (uint32_t id = root->id + 1; id-- > 0;) {
    const RuleNode *node = writer->rule->nodes.items[id];
    if (is_read[id] && node->kind == NODE_FUNCTION && !node_is_function(node, FUNCTION_SAME_TYPE))
      LIST_EACH (argument, node->args)
        is_read[(*argument)->id] = true;
  }
  LaneFunction function = {"", ""};
  LIST_EACH (constant, writer->rule->constants)
    if (is_read[(*constant)->id])
      add_lanes(writer, &function, *constant, written(writer, *constant)->lanes,
                written(writer, *constant)->lanes);
  return function;
}

static const char *over_lanes(Writer *writer, const char *helper, LaneFunction function,
                              const char *wish, const char *body) {
  const char *name = new_variable(writer, wish);
  write_line(writer, "auto %s = [&](%s) {", name, function.parameters);
  writer->loops++;
  write_line(writer, "return %s;", body);
  writer->loops--;
  write_line(writer, "};");
  return FORMAT(writer, "%s(%s, %s)", helper, name, function.arguments);
}

const char *constant_lanes(Writer *writer, const RuleNode *node) {
  const char *value = value_of_constant(writer, node);
  if (node->kind == NODE_CONSTANT)
    return value;
  LaneFunction function = lanes_read(writer, node);
  if (*function.arguments)
    return over_lanes(writer, "mapLanes", function, "compute", value);
  return FORMAT(writer, "%s{%s}",
                rule_type_is_float(writer->rule, node->types[0]) ? "Floats" : "Ints", value);
}

static void check_computed_constants(Writer *writer, bool are_functions) {
  LIST_EACH (slot, writer->rule->nodes) {
    const RuleNode *node = *slot;
    bool is_computed =
        node->kind == NODE_LITERAL || node->kind == NODE_WIDTH || node->kind == NODE_FUNCTION;
    // Any but a literal may divide, which only the condition makes safe.
    if (node->in_source && is_computed && (node->kind == NODE_FUNCTION) == are_functions)
      write_exit_if(writer, "!has%s(%s, %s)",
                    rule_type_is_float(writer->rule, node->types[0]) ? "Floats" : "Ints",
                    written(writer, node)->value, constant_lanes(writer, node));
  }
}

void write_condition(Writer *writer) {
  check_computed_constants(writer, false);
  const RuleNode *condition = writer->rule->condition;
  const char *truth = condition ? truth_of(writer, condition, true) : "true";
  if (strcmp(truth, "true") != 0) {
    LaneFunction function = lanes_read(writer, condition);
    write_exit_if(writer, "%s",
                  negated(writer, *function.arguments
                                      ? over_lanes(writer, "allLanes", function, "holds", truth)
                                      : truth));
  }
  check_computed_constants(writer, true);
}
