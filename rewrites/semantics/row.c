// From the cases of a definition to its row in the table of operations.
#include "rewrites/semantics/definition.h"

#include "rewrites/rules/functions.h"

enum { NO_TYPE = UINT32_MAX, NEAR_WIDTH = 128 };

uint32_t case_type_at(const Rule *rule, uint32_t position) {
  if (position < rule->inputs.count)
    return rule->inputs.items[position]->types[0];
  position -= rule->inputs.count;
  return position < rule->constants.count ? rule->constants.items[position]->types[0]
                                          : rule->target->types[position - rule->constants.count];
}

uint32_t class_of_lane(const Type *lane) {
  uint32_t kind = TYPES_BOOL;
  while (!type_in_class(lane, kind | TYPES_SCALAR))
    kind <<= 1;
  return kind;
}

static uint32_t position_count(const Rule *rule) {
  return case_operand_count(rule) + rule->target->type_count;
}

static bool is_attribute(const Rule *rule, uint32_t position) {
  return position >= rule->inputs.count && position < case_operand_count(rule);
}

static const Type *fixed_at(const Rule *rule, uint32_t position) {
  return rule->types.items[case_type_at(rule, position)].fixed;
}

// The first type that is no boolean, if there is one, is T.
static uint32_t main_position(const Rule *rule) {
  for (uint32_t i = 0; i < position_count(rule); i++)
    if (!is_attribute(rule, i) && fixed_at(rule, i) != type_int(1))
      return i;
  return 0;
}

static bool have_one_type(const Rule *rule, uint32_t a, uint32_t b) {
  return case_type_at(rule, a) == case_type_at(rule, b) ||
         (fixed_at(rule, a) && fixed_at(rule, a) == fixed_at(rule, b));
}

// Returns 0 if no letter serves. `*u` is the position that gave U its type, if any has.
static char letter_at(const Rule *rule, uint32_t position, uint32_t *u) {
  bool is_t = have_one_type(rule, position, main_position(rule));
  bool is_boolean = fixed_at(rule, position) == type_int(1);
  if (is_attribute(rule, position) && (is_t || is_boolean))
    return is_t ? 'A' : 'k';
  if (is_attribute(rule, position))
    return fixed_at(rule, position) == type_int(32) ? 'K' : 0;
  if (is_t || is_boolean)
    return is_t ? 'T' : 'B';
  *u = *u == NO_TYPE ? position : *u;
  return have_one_type(rule, position, *u) ? 'U' : 0;
}

static const char *signature_of(Parser *parser, uint32_t offset, const Rule *rule) {
  char *signature = arena_alloc(parser->arena, position_count(rule) + 2), *next = signature;
  for (uint32_t i = 0, u = NO_TYPE; i < position_count(rule); i++) {
    if (i == case_operand_count(rule))
      *next++ = '>';
    *next = letter_at(rule, i, &u);
    if (!*next++)
      lexer_fail(parser->lexer, offset, "%s",
                 is_attribute(rule, i)
                     ? "an attribute must have the type of the first operand, i1 or i32"
                     : "an operation may have two types besides i1, and this has more");
  }
  return signature;
}

// Where a letter of the signature first stands; NO_TYPE if nowhere.
static uint32_t position_of(const char *signature, char letter) {
  const char *at = strchr(signature, letter);
  return at ? (uint32_t)(at - signature) - (at > strchr(signature, '>')) : NO_TYPE;
}

static uint32_t classes_at(const Rule *rule, uint32_t position) {
  if (position == NO_TYPE)
    return 0;
  const TypeVariable *type = &rule->types.items[case_type_at(rule, position)];
  return type->fixed ? class_of_lane(type->fixed) : type->classes;
}

static TypeRelation relation_of(const Rule *rule, uint32_t t, uint32_t u) {
  LIST_EACH (link, rule->relations)
    if (u != NO_TYPE && link->t == case_type_at(rule, t) && link->u == case_type_at(rule, u))
      return link->relation;
  return RELATION_SAME_SHAPE;
}

// An operation that only renames another is like it to the matcher and the generator.
static uint32_t traits_of(const DefinitionCase *added) {
  const Rule *rule = added->rule;
  const RuleNode *root = rule->target;
  if (!root->op || root->args.count != 2 || rule->inputs.count != 2 ||
      root->args.items[0] != rule->inputs.items[0] || root->args.items[1] != rule->inputs.items[1])
    return TRAIT_LANEWISE;
  bool is_conditional = added->undefined_if.count || added->poison_if.count;
  return TRAIT_LANEWISE | (root->op->traits & (TRAIT_DIVIDES | TRAIT_SHIFTS |
                                               (is_conditional ? 0 : TRAIT_COMMUTATIVE)));
}

static void require_told_types(Parser *parser, const Rule *rule) {
  LIST_EACH (node, rule->nodes) {
    bool is_told = rule->types.items[(*node)->types[0]].fixed != NULL;
    for (uint32_t i = 0; i < position_count(rule); i++)
      is_told |= case_type_at(rule, i) == (*node)->types[0];
    if (!is_told)
      FAIL_AT(parser, *node, "nothing tells this value's type: add one, such as ': i64'");
  }
}

void definition_add_case(Parser *parser, uint32_t offset, Definition *definition,
                         DefinitionCase added) {
  OpInfo *row = &definition->row;
  const Rule *rule = added.rule;
  const Rule *first = definition->cases.count ? definition->cases.items[0].rule : rule;
  if (case_operand_count(rule) > SIGNATURE_MOST_TYPES)
    lexer_fail(parser->lexer, offset, "this has more than the limit of %d operands and attributes",
               SIGNATURE_MOST_TYPES);
  if (rule->inputs.count != first->inputs.count ||
      rule->constants.count != first->constants.count ||
      position_count(rule) != position_count(first))
    lexer_fail(parser->lexer, offset, "line %u gives %s other operands, attributes or results",
               first->line, row->name);
  require_told_types(parser, rule);
  if (rule == first)
    row->signature = signature_of(parser, offset, rule);
  uint32_t t = position_of(row->signature, 'T'), u = position_of(row->signature, 'U');
  row->types |= classes_at(rule, t);
  row->other |= classes_at(rule, u);
  TypeRelation relation = relation_of(rule, t, u);
  row->relation = rule == first || relation == row->relation ? relation : RELATION_SAME_SHAPE;
  row->traits = traits_of(&added) & (rule == first ? UINT32_MAX : row->traits);
  LIST_PUSH(parser->arena, definition->cases, added);
}

static bool is_near(const RuleNode *literal) {
  Bits bits;
  Arena arena = {0};
  bool is_small = bits_parse(&arena, literal->name + (*literal->name == '-'), 64, &bits) &&
                  bits.word <= NEAR_WIDTH;
  arena_free(&arena);
  return is_small;
}

static bool is_last_position(const RuleNode *node) {
  return node->function == rule_function_named("-", 2) && node->args.items[0]->kind == NODE_WIDTH &&
         node->args.items[1]->kind == NODE_LITERAL && strcmp(node->args.items[1]->name, "1") == 0;
}

static bool compares_width(const Rule *rule, const RuleNode *node) {
  if (!node_is_function(node, FUNCTION_TEST) || node->args.count != 2)
    return false;
  const RuleNode *width = node->args.items[0];
  const Type *fixed = rule->types.items[width->types[0]].fixed;
  return width->kind == NODE_WIDTH && node->args.items[1]->kind == NODE_LITERAL &&
         (!fixed || fixed->width >= 32);
}

// What involves no operand folds away as it is built, and with it any threshold that it held.
static bool case_has_no_far_threshold(const Rule *rule) {
  bool varies[LIMIT_RULE_NODES] = {0};
  LIST_EACH (slot, rule->nodes) {
    const RuleNode *node = *slot;
    varies[node->id] = node->kind == NODE_INPUT || node->kind == NODE_CONSTANT;
    LIST_EACH (argument, node->args)
      varies[node->id] |= varies[(*argument)->id] && node->kind != NODE_WIDTH;
    bool folds = !varies[node->id] && node->args.count && node->kind != NODE_WIDTH &&
                 !compares_width(rule, node);
    const Type *fixed = rule->types.items[node->types[0]].fixed;
    if ((folds && !is_last_position(node)) || (node->kind == NODE_LITERAL && !is_near(node)) ||
        (fixed && fixed->width > NEAR_WIDTH) || (node->op && !op_has_no_far_threshold(node->op)))
      return false;
  }
  return true;
}

bool op_has_no_far_threshold(const OpInfo *op) {
  if (op->meaning != definition_meaning)
    return true;
  LIST_EACH (each, definition_of(op)->cases)
    if (!case_has_no_far_threshold(each->rule))
      return false;
  return true;
}
