// `derive DIR` makes every small mechanical change to every sound built-in rule, and writes each
// result as DIR/RULE.N.rules. It prints a line for each: the file, the kind of change, and the
// prover's verdict, which tells the faulty ones from those that happen to be sound.
#include "oracle/process/files.h"
#include "oracle/support/text.h"
#include "rewrites/prove/prove.h"
#include "rewrites/rules/functions.h"

#include <stdlib.h>

static const double PROOF_SECONDS = 5;

typedef struct {
  Arena *arena;
  const char *folder;
  Rule *rule; // a copy, in which each change is made and then undone
  Map seen;
} Deriver;

static const char *rule_text(Arena *arena, const Rule *rule) {
  Text text;
  rule_print(text_begin(&text), rule);
  return text_finish(&text, arena);
}

static Rule *parsed_rule(Arena *arena, const char *text) {
  Rules rules = {0};
  const char *error;
  return rules_parse(arena, "", text, strlen(text), &rules, &error)
             ? ARENA_COPY(arena, rules.items[0], 1)
             : NULL;
}

// A change that does not parse, or gives nothing new, is no mutant.
static void emit(Deriver *deriver, const char *kind) {
  Arena *arena = deriver->arena;
  const char *text = rule_text(arena, deriver->rule);
  const Rule *mutant = parsed_rule(arena, text);
  if (!mutant || map_get_name(&deriver->seen, text))
    return;
  const char *path =
      arena_format(arena, "%s/%s.%u.rules", deriver->folder, mutant->name, deriver->seen.count);
  map_put_name(arena, &deriver->seen, text, text);
  if (!file_write(path, text, strlen(text), false)) {
    perror(path);
    exit(2);
  }
  Proof proof = prove_rule(arena, mutant, &(CheckOptions){.seconds = PROOF_SECONDS});
  printf("%s\t%s\t%s\n", path, kind, verdict_name(proof.result.verdict));
  fflush(stdout);
}

static void try_node(Deriver *deriver, RuleNode *node, RuleNode changed, const char *kind) {
  RuleNode original = *node;
  *node = changed;
  emit(deriver, kind);
  *node = original;
}

static void swap_arguments(Deriver *deriver, RuleNode *node, const char *kind) {
  RuleNode changed = *node;
  LIST_UNSHARE(deriver->arena, changed.args);
  uint32_t last = node->args.count - 1;
  changed.args.items[last] = node->args.items[last - 1];
  changed.args.items[last - 1] = node->args.items[last];
  try_node(deriver, node, changed, kind);
}

static void change_function(Deriver *deriver, RuleNode *node) {
  static const char *const opposites[][2] = {
      {"+", "-"},       {"==", "!="},     {"&&", "||"},     {"&", "|"},       {"ult", "slt"},
      {"ule", "sle"},   {"ult", "ule"},   {"slt", "sle"},   {"ugt", "uge"},   {"udiv", "sdiv"},
      {"urem", "srem"}, {"lshr", "ashr"}, {"zext", "sext"}, {"umin", "smin"}, {"intmin", "intmax"}};
  const RuleFunction *function = node->function;
  for (size_t i = 0; i < 2 * COUNT_OF(opposites); i++) {
    RuleNode changed = *node;
    changed.function = rule_function_named(opposites[i / 2][1 - i % 2], (int)function->arity);
    if (changed.function && strcmp(function->name, opposites[i / 2][i % 2]) == 0)
      try_node(deriver, node, changed, "sign");
  }
  if (function->kind == FUNCTION_AND)
    LIST_EACH (half, node->args)
      try_node(deriver, node, **half, "condition dropped");
  else if (function->arity == 2 && function->kind != FUNCTION_OR)
    swap_arguments(deriver, node, "reversed");
}

// The next row of the same table that takes the same operands, or NULL.
static const OpInfo *neighbour(const OpInfo *op) {
  uint32_t index = 0;
  while (op_at(index) != op)
    index++;
  for (index++; index < op_count() && op_dialect(op_at(index)) == op_dialect(op); index++)
    if (op_at(index)->signature && strcmp(op_at(index)->signature, op->signature) == 0 &&
        op_at(index)->types == op->types && op_at(index)->relation == op->relation)
      return op_at(index);
  return NULL;
}

// A flag of the target is kept that should have gone, or one of the source is not asked for.
static void change_operation(Deriver *deriver, RuleNode *node) {
  RuleNode changed = *node;
  uint32_t flags = node->in_source ? node->flags : node->op->flags & ~node->flags;
  for (flags &= ~(uint32_t)(FLAGS_FAST_MATH & ~(FLAG_NNAN | FLAG_NSZ)); flags; flags &= flags - 1) {
    changed.flags = node->flags ^ (flags & -flags);
    try_node(deriver, node, changed, "flag kept");
  }
  if (node->in_source)
    return;
  if (node->args.count >= 2 && !(node->op->traits & TRAIT_COMMUTATIVE))
    swap_arguments(deriver, node, "reversed");
  changed = *node;
  if (node->op->predicates)
    changed.predicate = (node->predicate + 1) % node->op->predicates->count;
  else
    changed.op = node->op->signature ? neighbour(node->op) : NULL;
  if (changed.op)
    try_node(deriver, node, changed, "table entry");
}

static void change_node(Deriver *deriver, RuleNode *node) {
  RuleNode changed = *node;
  if (node->kind == NODE_FUNCTION) {
    change_function(deriver, node);
  } else if (node->kind == NODE_OPERATION) {
    change_operation(deriver, node);
  } else if (node->kind == NODE_STRUCT && node->args.count > 1) {
    swap_arguments(deriver, node, "lane");
  } else if (node->kind == NODE_MEMBER) {
    changed.position ^= 1;
    try_node(deriver, node, changed, "lane");
  } else if (node->kind == NODE_LITERAL) {
    changed.name = strcmp(node->name, "0") == 0 ? "1" : "0";
    try_node(deriver, node, changed, "constant");
  }
}

static void derive(Arena *arena, const char *folder, const Rule *original) {
  const char *text = rule_text(arena, original);
  Deriver deriver = {arena, folder, parsed_rule(arena, text)};
  map_put_name(arena, &deriver.seen, text, text);
  RuleNode *condition = deriver.rule->condition;
  deriver.rule->condition = NULL;
  emit(&deriver, "condition dropped");
  deriver.rule->condition = condition;
  LIST_EACH (node, deriver.rule->nodes)
    change_node(&deriver, *node);
}

int main(int count, char **arguments) {
  Arena arena = {0};
  if (count != 2 || !folder_make(&arena, arguments[1])) {
    fputs("usage: derive DIR\n", stderr);
    return 2;
  }
  LIST_EACH (rewrite, *builtin_rewrites()) {
    if ((*rewrite)->rule && !rewrite_is_faulty(*rewrite))
      derive(&arena, arguments[1], (*rewrite)->rule);
    arena_free(&arena);
  }
  return 0;
}
