// Rules as text that parses again.
#include "rewrites/rules/rule.h"

#include "oracle/print/print.h"
#include "oracle/support/text.h"
#include "rewrites/rules/functions.h"
#include "rewrites/rules/modifiers.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  FILE *out;
  const Rule *rule;
  bool annotated[LIMIT_RULE_NODES];  // a leaf's type is given once
  bool listed[LIMIT_RULE_VARIABLES]; // and so are a variable's alternatives
} Printer;

static void print_node(Printer *printer, const RuleNode *node, int least_precedence);

static bool is_defined_by_name(const RuleNode *node) {
  return node->name &&
         (node->args.count || node->kind == NODE_FUNCTION || node->kind == NODE_WIDTH);
}

static void print_list(Printer *printer, const RuleNode *node, const char *brackets) {
  fputc(brackets[0], printer->out);
  for (uint32_t i = 0; i < node->args.count; i++) {
    fputs(i ? ", " : "", printer->out);
    print_node(printer, node->args.items[i], 0);
  }
  fputc(brackets[1], printer->out);
}

const char *float_literal(Arena *arena, FloatFormat format, uint64_t bits) {
  double value = float_to_double(format, bits);
  if (!isfinite(value))
    return isnan(value) ? "nan()" : value < 0 ? "-inf()" : "inf()";
  bool is_plain = fabs(value) < 1e9 && (fabs(value) >= 1e-4 || value == 0);
  for (int digits = 1;; digits++) {
    const char *text = arena_format(arena, is_plain ? "%.*f" : "%.*e", digits, value);
    if (float_from_double(format, strtod(text, NULL)) == bits)
      return text;
  }
}

const char *flag_list(Arena *arena, uint32_t flags, const char *separator) {
  const char *list = "";
  for (; flags; flags &= flags - 1)
    list = arena_format(arena, "%s%s%s", list, *list ? separator : "",
                        flag_name((OpFlag)(flags & -flags)));
  return list;
}

static void print_variable(Printer *printer, uint32_t position) {
  const ModifierVariable *variable = &printer->rule->variables.items[position];
  fputs(variable->name ? variable->name : "", printer->out);
  const char *separator = variable->name ? " = " : "";
  bool lists = variable->is_listed && !printer->listed[position];
  printer->listed[position] = true;
  for (uint32_t rest = lists ? variable->allowed : 0; rest; rest &= rest - 1) {
    fprintf(printer->out, "%s%s", separator,
            variable->predicates ? variable->predicates->names[__builtin_ctz(rest)]
                                 : flag_name((OpFlag)(rest & -rest)));
    separator = "|";
  }
}

static void print_modifier(Printer *printer, const Modifier *modifier, bool is_inner) {
  FILE *out = printer->out;
  if (modifier->kind == MODIFIER_VARIABLE) {
    print_variable(printer, modifier->value);
  } else if (modifier->kind == MODIFIER_FLAG) {
    fputs(flag_name((OpFlag)modifier->value), out);
  } else if (modifier->right) {
    fputs(is_inner ? "(" : "", out);
    print_modifier(printer, modifier->left, true);
    fputs(modifier->kind == MODIFIER_BOTH ? " & " : " | ", out);
    print_modifier(printer, modifier->right, true);
    fputs(is_inner ? ")" : "", out);
  } else {
    fputs(modifier->kind == MODIFIER_SWAPPED ? "swapped(" : "inverted(", out);
    print_modifier(printer, modifier->left, false);
    fputc(')', out);
  }
}

// An open predicate comes first, where a new name is taken for one.
static void print_modifiers(Printer *printer, const RuleNode *node) {
  const char *separator = "<";
  const Modifier *open[] = {node->open_predicate, node->open_flags};
  for (size_t i = 0; i < COUNT_OF(open); i++)
    if (open[i]) {
      fputs(separator, printer->out);
      print_modifier(printer, open[i], false);
      separator = ", ";
    }
  for (uint32_t rest = node->flags; rest; rest &= rest - 1) {
    fprintf(printer->out, "%s%s", separator, flag_name((OpFlag)(rest & -rest)));
    separator = ", ";
  }
  if (node->op->predicates && !node->open_predicate) {
    fprintf(printer->out, "%s%s", separator, node->op->predicates->names[node->predicate]);
    separator = ", ";
  }
  if (node->element) {
    fputs(separator, printer->out);
    print_mlir_type(printer->out, node->element);
    separator = ", ";
  }
  fputs(*separator == ',' ? ">" : "", printer->out);
}

// C's order among these is hard to remember, so their operands get parentheses.
static int operand_precedence(const RuleFunction *function, const RuleNode *operand,
                              bool is_right) {
  bool is_bitwise = function->kind == FUNCTION_ARITHMETIC && strpbrk(function->name, "|^&<");
  if (is_bitwise && operand->function != function)
    return PRECEDENCE_PREFIX;
  if (function->kind == FUNCTION_OR && node_is_function(operand, FUNCTION_AND))
    return PRECEDENCE_PREFIX;
  return function->precedence + is_right;
}

static void print_function(Printer *printer, const RuleNode *node) {
  const RuleFunction *function = node->function;
  RuleNode *const *args = node->args.items;
  if (function->precedence && function->arity == 2) {
    print_node(printer, args[0], operand_precedence(function, args[0], false));
    fprintf(printer->out, " %s ", function->name);
    print_node(printer, args[1], operand_precedence(function, args[1], true));
    return;
  }
  fputs(function->name, printer->out);
  if (function->precedence)
    print_node(printer, args[0], PRECEDENCE_PREFIX);
  else if (!function_is_keyword(function))
    print_list(printer, node, "()");
}

static void print_bare(Printer *printer, const RuleNode *node) {
  switch (node->kind) {
  case NODE_FUNCTION:
    print_function(printer, node);
    break;
  case NODE_OPERATION:
    fputs(node->op->name, printer->out);
    print_modifiers(printer, node);
    print_list(printer, node, "()");
    break;
  case NODE_MEMBER:
    print_node(printer, node->args.items[0], PRECEDENCE_PREFIX);
    fprintf(printer->out, "[%u]", node->position);
    break;
  case NODE_STRUCT:
    print_list(printer, node, "{}");
    break;
  case NODE_WIDTH:
    fputs("width", printer->out);
    if (node->args.count)
      print_list(printer, node, "()");
    break;
  default:
    fputs(node->name, printer->out);
  }
}

static bool is_boolean_literal(const RuleNode *node) {
  return node->kind == NODE_LITERAL && node->annotation && strcmp(node->annotation, "i1") == 0 &&
         (strcmp(node->name, "0") == 0 || strcmp(node->name, "1") == 0);
}

static void print_in_full(Printer *printer, const RuleNode *node, int least_precedence) {
  if (is_boolean_literal(node)) {
    fputs(*node->name == '1' ? "true" : "false", printer->out);
    return;
  }
  bool is_variable = node->kind == NODE_INPUT || node->kind == NODE_CONSTANT;
  bool annotates = node->annotation && !(is_variable && printer->annotated[node->id]);
  printer->annotated[node->id] = true;
  int precedence = node->function ? node->function->precedence : 0;
  bool encloses = precedence && (annotates || precedence < least_precedence);
  fputs(encloses ? "(" : "", printer->out);
  print_bare(printer, node);
  fputs(encloses ? ")" : "", printer->out);
  if (annotates)
    fprintf(printer->out, ": %s", node->annotation);
}

static void print_node(Printer *printer, const RuleNode *node, int least_precedence) {
  if (is_defined_by_name(node))
    fputs(node->name, printer->out);
  else
    print_in_full(printer, node, least_precedence);
}

static void print_body(FILE *out, const Rule *rule, const char *line_break) {
  Printer printer = {out, rule};
  LIST_EACH (node, rule->nodes)
    if (is_defined_by_name(*node)) {
      fprintf(out, "%s = ", (*node)->name);
      print_in_full(&printer, *node, 0);
      fputs(line_break, out);
    }
  print_node(&printer, rule->source, 0);
  fputs(" => ", out);
  print_node(&printer, rule->target, 0);
  if (rule->condition) {
    fprintf(out, "%sif ", line_break);
    print_node(&printer, rule->condition, 0);
  }
}

void rule_print(FILE *out, const Rule *rule) {
  fprintf(out, "rule %s:\n  ", rule->name);
  print_body(out, rule, "\n  ");
  fputc('\n', out);
}

const char *rule_summary(Arena *arena, const Rule *rule) {
  Text text;
  print_body(text_begin(&text), rule, " ");
  return text_finish(&text, arena);
}

const char *rule_node_text(Arena *arena, const Rule *rule, const RuleNode *node) {
  Text text;
  Printer printer = {text_begin(&text), rule};
  for (uint32_t i = 0; i < rule->variables.count; i++)
    printer.listed[i] = rule->variables.items[i].name != NULL;
  print_node(&printer, node, 0);
  return text_finish(&text, arena);
}
