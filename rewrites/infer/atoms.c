// Enumerates expressions by size, each with its value in every case, and then tests of them.
#include "rewrites/infer/atoms.h"

#include "rewrites/infer/variant.h"
#include "rewrites/infer/vocabulary.h"

enum { MOST_EXPRESSIONS = 2500 };

typedef struct {
  const char *text;
  uint32_t size;
  bool is_anchored; // it mentions a subject, which gives it its type
  bool is_pure;     // it mentions nothing else
  const uint64_t *values;
} Expression;

typedef struct {
  const Cases *cases;
  Arena *arena;
  uint32_t count, words; // of cases
  Atoms atoms;
  Map atoms_by_truth;
  // For one type:
  uint32_t *widths;
  LIST(Expression) expressions;
  Map seen;
  uint64_t *values;
} Lister;

// Takes the truths in `lister->values`. Returns the pair of atoms whose texts the caller must
// write, or NULL if a smaller test has these truths already.
static Atom *place_atom(Lister *lister, uint32_t size) {
  uint64_t truths[2][lister->words];
  memset(truths, 0, sizeof truths);
  for (uint32_t i = 0; i < lister->count; i++)
    truths[!lister->values[i]][i / 64] |= UINT64_C(1) << i % 64;
  uint64_t key = hash_bytes(truths[lister->values[0] != 0], sizeof *truths, 0);
  const uint32_t *position = map_get(&lister->atoms_by_truth, &key, sizeof key);
  if (position && lister->atoms.items[*position].size <= size)
    return NULL;
  if (!position) {
    position = ARENA_COPY(lister->arena, &lister->atoms.count, 1);
    map_put(lister->arena, &lister->atoms_by_truth, &key, sizeof key, position);
    for (int i = 0; i < 2; i++)
      LIST_PUSH(lister->arena, lister->atoms, (Atom){0});
  }
  Atom *pair = &lister->atoms.items[*position];
  for (int i = 0; i < 2; i++)
    pair[i] = (Atom){NULL, size, ARENA_COPY(lister->arena, truths[i], lister->words)};
  return pair;
}

static void add_test(Lister *lister, Test test, const Expression *a, const Expression *b) {
#define TEST_TEXTS(name, text, negated, value) {text, negated},
  static const char *const texts[][2] = {TESTS(TEST_TEXTS)};
  for (uint32_t i = 0; i < lister->count; i++)
    lister->values[i] = passes(test, lister->widths[i], a->values[i], b->values[i]);
  Atom *pair =
      place_atom(lister, 1 + a->size + (test <= TEST_IS_MASK ? 1 : b->size) + (test > TEST_SLT));
  for (int i = 0; pair && i < 2; i++)
    pair[i].text = fill_in(lister->arena, texts[test][i], a->text, b->text);
}

// Takes the values in `lister->values`, unless an earlier expression has them.
static Expression *place_expression(Lister *lister, Expression expression) {
  uint64_t key = hash_bytes(lister->values, lister->count * sizeof(uint64_t),
                            expression.is_anchored && expression.size == 1);
  if (lister->expressions.count == MOST_EXPRESSIONS || map_get(&lister->seen, &key, sizeof key))
    return NULL;
  map_put(lister->arena, &lister->seen, &key, sizeof key, lister);
  expression.values = ARENA_COPY(lister->arena, lister->values, lister->count);
  LIST_PUSH(lister->arena, lister->expressions, expression);
  return &LIST_LAST(lister->expressions);
}

static void add_operation(Lister *lister, Operation operation, Expression a, Expression b) {
#define OPERATION_TEXT(name, text, value) text,
  static const char *const texts[] = {OPERATIONS(OPERATION_TEXT)};
  for (uint32_t i = 0; i < lister->count; i++)
    lister->values[i] = operate(operation, lister->widths[i], a.values[i], b.values[i]);
  Expression *added = place_expression(
      lister, (Expression){NULL, 1 + a.size + (operation < OPERATION_AND ? 0 : b.size),
                           a.is_anchored || b.is_anchored, a.is_pure && b.is_pure});
  if (added)
    added->text = fill_in(lister->arena, texts[operation], a.text, b.text);
}

// The rule's own evaluator gives its values, at the type of `anchor`.
static void add_leaf(Lister *lister, const RuleNode *anchor, const char *text, bool is_subject) {
  const char *comparison = arena_format(lister->arena, "(%s) == %s", text, anchor->name);
  const Rule *variant =
      rule_with_condition(lister->arena, lister->cases->rule, comparison, (RuleNodes){0});
  const uint64_t *values =
      variant ? cases_evaluate(lister->cases, variant, variant->condition->args.items[0]) : NULL;
  if (!values)
    return;
  memcpy(lister->values, values, lister->count * sizeof *values);
  place_expression(
      lister, (Expression){arena_format(lister->arena, "(%s)", text), 1, is_subject, is_subject});
}

static void add_leaves(Lister *lister, const RuleNode *anchor) {
  static const char *const customary[] = {"0", "1", "-1", "width", "intmin", "intmax"};
  const Rule *rule = lister->cases->rule;
  Arena *arena = lister->arena;
  LIST_EACH (subject, lister->cases->subjects)
    if ((*subject)->types[0] == anchor->types[0])
      add_leaf(lister, anchor, (*subject)->name, true);
  for (size_t i = 0; i < COUNT_OF(customary); i++)
    add_leaf(lister, anchor, customary[i], false);
  LIST_EACH (node, rule->nodes) {
    if ((*node)->kind == NODE_LITERAL)
      add_leaf(lister, anchor, (*node)->name, false);
    if ((*node)->kind == NODE_INPUT)
      add_leaf(lister, anchor, arena_format(arena, "width(%s)", (*node)->name), false);
  }
  LIST_EACH (subject, lister->cases->subjects)
    for (int sign = 0; sign < 2 && (*subject)->types[0] != anchor->types[0]; sign++)
      add_leaf(lister, anchor, arena_format(arena, "%cext(%s)", "zs"[sign], (*subject)->name),
               false);
}

// Expressions of the largest size are grown only by a subject, which keeps them few.
static void add_expressions(Lister *lister, uint32_t size) {
  uint32_t earlier = lister->expressions.count;
  for (int operation = 0; operation < OPERATION_COUNT; operation++)
    for (uint32_t i = 0; i < earlier; i++) {
      Expression a = lister->expressions.items[i];
      if (operation < OPERATION_AND && a.size + 1 == size && a.is_pure)
        add_operation(lister, (Operation)operation, a, a);
      for (uint32_t j = 0; operation >= OPERATION_AND && j < earlier; j++) {
        Expression b = lister->expressions.items[j];
        if (a.size + b.size + 1 == size &&
            (size < 5 || (a.size == 1 && a.is_pure) || (b.size == 1 && b.is_pure)))
          add_operation(lister, (Operation)operation, a, b);
      }
    }
}

static bool is_worth_testing(Test test, const Expression *a, const Expression *b, bool thorough) {
  uint32_t size = a->size + b->size;
  bool both_pure = a->is_pure && b->is_pure;
  if (!a->is_anchored && !b->is_anchored)
    return false;
  if (test <= TEST_IS_MASK)
    return a == b && a->size <= 3;
  if (test > TEST_SLT)
    return size == 2 || (thorough && size <= 4 && (a->is_pure || b->is_pure));
  if (size <= 4 || (both_pure && size <= 5))
    return true;
  return thorough &&
         (size == 5 || (size == 6 && (both_pure || (test == TEST_EQUAL && b->size == 1))));
}

static void add_tests_of_type(Lister *lister, const RuleNode *anchor, bool thorough) {
  lister->expressions.count = 0;
  lister->seen = (Map){0};
  for (uint32_t i = 0; i < lister->count; i++)
    lister->widths[i] = lister->cases->cases.items[i].typing[anchor->types[0]]->width;
  bool is_boolean = lister->cases->rule->types.items[anchor->types[0]].fixed == type_int(1);
  add_leaves(lister, anchor);
  for (uint32_t size = 2; size <= (thorough ? 5 : 4); size++)
    add_expressions(lister, size);
  for (int test = 0; test < TEST_COUNT; test++)
    LIST_EACH (a, lister->expressions)
      LIST_EACH (b, lister->expressions) {
        if (test > TEST_IS_MASK && a->size + b->size > 6)
          break;
        bool is_mirror = test == TEST_EQUAL && (a->size < b->size || (a->size == b->size && a > b));
        bool is_idle = test != TEST_EQUAL && is_boolean;
        if (!is_mirror && !is_idle && is_worth_testing((Test)test, a, b, thorough))
          add_test(lister, (Test)test, a, b);
      }
}

static void add_written_test(Lister *lister, const char *pattern[2], const char *a, const char *b) {
  const char *texts[2];
  for (int i = 0; i < 2; i++)
    texts[i] = fill_in(lister->arena, pattern[i], a, b);
  const Rule *variant =
      rule_with_condition(lister->arena, lister->cases->rule, texts[0], (RuleNodes){0});
  const uint64_t *values = cases_evaluate(lister->cases, variant, NULL);
  if (!values)
    return;
  memcpy(lister->values, values, lister->count * sizeof *values);
  Atom *pair = place_atom(lister, 3);
  for (int i = 0; pair && i < 2; i++)
    pair[i].text = texts[i];
}

// `width(x)` is compared as a whole number, where a plain `width` would wrap with its bound.
static void add_tests_of_widths(Lister *lister) {
  const Rule *rule = lister->cases->rule;
  Strings terms = {0};
  bool is_measured[LIMIT_RULE_NODES * SIGNATURE_MOST_TYPES] = {0};
  LIST_EACH (slot, rule->nodes) {
    const RuleNode *node = *slot;
    bool is_named = node->kind == NODE_INPUT || node->kind == NODE_CONSTANT;
    if (!node->in_source || node->type_count != 1 || !(is_named || node->op) ||
        is_measured[node->types[0]] || rule_type_is_float(rule, node->types[0]) ||
        rule->types.items[node->types[0]].fixed == type_int(1))
      continue;
    is_measured[node->types[0]] = true;
    LIST_PUSH(lister->arena, terms,
              arena_format(lister->arena, "width(%s)", rule_node_text(lister->arena, rule, node)));
  }
  uint32_t width_count = terms.count;
  static const char *const bounds[] = {"1", "2", "8", "16", "32", "64"};
  for (size_t i = 0; i < COUNT_OF(bounds); i++)
    LIST_PUSH(lister->arena, terms, bounds[i]);
  LIST_EACH (node, rule->nodes)
    if ((*node)->kind == NODE_LITERAL) {
      LIST_PUSH(lister->arena, terms, (*node)->name);
      LIST_PUSH(lister->arena, terms, arena_format(lister->arena, "%s + 1", (*node)->name));
      LIST_PUSH(lister->arena, terms, arena_format(lister->arena, "log2(%s) + 1", (*node)->name));
    }
  for (uint32_t i = 0; i < MIN(width_count, 3); i++)
    for (uint32_t j = i + 1; j < terms.count; j++) {
      add_written_test(lister, (const char *[]){"$a == $b", "$a != $b"}, terms.items[i],
                       terms.items[j]);
      add_written_test(lister, (const char *[]){"ule($a, $b)", "ult($b, $a)"}, terms.items[i],
                       terms.items[j]);
    }
}

// Floats have few tests that a fold would make, so these are simply listed.
static void add_tests_of_float(Lister *lister, const RuleNode *subject) {
  static const char *const classes[] = {"isnan($a)",   "isinf($a)",      "iszero($a)",
                                        "signbit($a)", "isfinite($a)",   "isnormal($a)",
                                        "ispow2($a)",  "ispow2(abs($a))"};
  static const char *const customary[] = {"0.0", "-0.0", "1.0",   "-1.0",
                                          "2.0", "0.5",  "inf()", "-inf()"};
  Arena *arena = lister->arena;
  Strings others = {0};
  for (size_t i = 0; i < COUNT_OF(customary); i++)
    LIST_PUSH(arena, others, customary[i]);
  LIST_EACH (node, lister->cases->rule->nodes)
    if ((*node)->kind == NODE_LITERAL && (*node)->types[0] == subject->types[0])
      LIST_PUSH(arena, others, (*node)->name);
  LIST_EACH (other, lister->cases->subjects)
    if (*other != subject && (*other)->types[0] == subject->types[0]) {
      LIST_PUSH(arena, others, (*other)->name);
      LIST_PUSH(arena, others, arena_format(arena, "-%s", (*other)->name));
    }
  LIST_EACH (other, others)
    add_written_test(lister, (const char *[]){"$a == $b", "$a != $b"}, subject->name, *other);
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    add_written_test(lister, (const char *[]){classes[i], arena_format(arena, "!%s", classes[i])},
                     subject->name, "");
  static const char *const orders[] = {"olt", "ole", "ogt", "oge", "oeq"};
  LIST_EACH (other, others)
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
      const char *negated = arena_format(arena, "!%s($a, $b)", orders[i]);
      add_written_test(lister, (const char *[]){negated + 1, negated}, subject->name, *other);
    }
}

Atoms list_atoms(const Cases *cases, bool thorough) {
  uint32_t count = cases->cases.count;
  Lister lister = {cases,
                   cases->arena,
                   count,
                   bits_word_count(count),
                   .widths = ARENA_ARRAY(cases->arena, uint32_t, count),
                   .values = ARENA_ARRAY(cases->arena, uint64_t, count)};
  add_tests_of_widths(&lister);
  LIST_EACH (subject, cases->subjects) {
    bool is_first_of_type = true;
    for (RuleNode **earlier = cases->subjects.items; earlier < subject; earlier++)
      is_first_of_type &= (*earlier)->types[0] != (*subject)->types[0];
    if (rule_type_is_float(cases->rule, (*subject)->types[0]))
      add_tests_of_float(&lister, *subject);
    else if (is_first_of_type)
      add_tests_of_type(&lister, *subject, thorough);
  }
  return lister.atoms;
}
