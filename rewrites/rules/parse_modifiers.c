// What stands in angle brackets after an operation's name. Commas between items are optional.
//
//   item = [VARIABLE "="] both {"|" both}
//   both = atom {"&" atom}
//   atom = FLAG | PREDICATE | VARIABLE | ["swapped" | "inverted"] "(" item ")"
#include "rewrites/rules/parser.h"

#include "oracle/support/limits.h"
#include "rewrites/rules/modifiers.h"

#include <ctype.h>

enum { MOST_OPEN_PREDICATES = 31 }; // a set of them is one word

typedef struct {
  Modifier *modifier;
  uint32_t offset;
} Item;

static Modifier *new_modifier(Parser *parser, Modifier modifier) {
  if (++parser->modifier_count > LIMIT_RULE_NODES)
    lexer_fail(parser->lexer, parser->lexer->token.offset,
               "the rule has more than the limit of %d flags and predicates", LIMIT_RULE_NODES);
  return ARENA_COPY(parser->arena, &modifier, 1);
}

static ModifierVariable *variable_at(const Parser *parser, const Modifier *modifier) {
  return &parser->rule->variables.items[modifier->value];
}

// A variable is of no kind until it is given something that it may be.
static Modifier *mention_variable(Parser *parser, const char *name, uint32_t offset) {
  Rule *rule = parser->rule;
  uint32_t position = name ? 0 : rule->variables.count;
  while (position < rule->variables.count &&
         !(rule->variables.items[position].name &&
           strcmp(rule->variables.items[position].name, name) == 0))
    position++;
  if (position == LIMIT_RULE_VARIABLES)
    lexer_fail(parser->lexer, offset, "the rule leaves more than the limit of %d things open",
               LIMIT_RULE_VARIABLES);
  if (position == rule->variables.count)
    LIST_PUSH(parser->arena, rule->variables, (ModifierVariable){name, .offset = offset});
  return new_modifier(parser, (Modifier){MODIFIER_VARIABLE, position});
}

static void restrict_variable(Parser *parser, Item item, const Predicates *predicates,
                              uint32_t allowed) {
  ModifierVariable *variable = variable_at(parser, item.modifier);
  if (variable->allowed && variable->predicates != predicates)
    lexer_fail(parser->lexer, item.offset, "%s stands for something else already", variable->name);
  variable->predicates = predicates;
  variable->allowed = variable->allowed ? variable->allowed & allowed : allowed;
  if (!variable->allowed)
    lexer_fail(parser->lexer, item.offset, "there is nothing that this could stand for");
}

static const char *modifier_names(Arena *arena, const OpInfo *op) {
  const char *names = "";
  for (uint32_t i = 0; op->predicates && i < op->predicates->count; i++)
    names = arena_format(arena, "%s, %s", names, op->predicates->names[i]);
  if (op->flags)
    names = arena_format(arena, "%s, %s", names, flag_list(arena, op->flags, ", "));
  return *names ? names + 2 : "none";
}

static Modifier *parse_either(Parser *parser, const OpInfo *op);

static Modifier *parse_enclosed(Parser *parser, const OpInfo *op) {
  if (++parser->depth > LIMIT_NESTING)
    lexer_fail(parser->lexer, parser->lexer->token.offset,
               "this is nested deeper than the limit of %d", LIMIT_NESTING);
  Modifier *inner = parse_either(parser, op);
  lexer_expect(parser->lexer, ")");
  parser->depth--;
  return inner;
}

static Modifier *parse_atom(Parser *parser, const OpInfo *op) {
  Lexer *lexer = parser->lexer;
  if (lexer_accept(lexer, "("))
    return parse_enclosed(parser, op);
  if (lexer->token.kind != TOKEN_WORD)
    lexer_fail_expected(lexer, "a flag, a predicate or '>'");
  Token word = lexer_take(lexer);
  int predicate = op->predicates ? predicate_named(op->predicates, word.text) : -1;
  if (predicate >= 0)
    return new_modifier(parser, (Modifier){MODIFIER_PREDICATE, (uint32_t)predicate});
  if (flag_named(word.text) & op->flags)
    return new_modifier(parser, (Modifier){MODIFIER_FLAG, flag_named(word.text)});
  if (isupper((unsigned char)*word.text) && (op->flags || op->predicates))
    return mention_variable(parser, word.text, word.offset);
  bool swaps = strcmp(word.text, "swapped") == 0;
  bool compares = op->predicates == &int_predicates || op->predicates == &float_predicates;
  if (!compares || !(swaps || strcmp(word.text, "inverted") == 0))
    lexer_fail(lexer, word.offset, "%s has no flag or predicate '%s'; it has %s", op->name,
               word.text, modifier_names(parser->arena, op));
  lexer_expect(lexer, "(");
  return new_modifier(parser, (Modifier){swaps ? MODIFIER_SWAPPED : MODIFIER_INVERTED,
                                         .left = parse_enclosed(parser, op)});
}

static Modifier *parse_both(Parser *parser, const OpInfo *op) {
  Modifier *left = parse_atom(parser, op);
  while (lexer_accept(parser->lexer, "&"))
    left = new_modifier(parser, (Modifier){MODIFIER_BOTH, 0, left, parse_atom(parser, op)});
  return left;
}

// The set that a list such as `eq|ne` names, or 0 if it holds anything of another kind.
static uint32_t listed(const Modifier *modifier, ModifierKind kind) {
  if (modifier->kind == MODIFIER_EITHER) {
    uint32_t left = listed(modifier->left, kind), right = listed(modifier->right, kind);
    return left && right ? left | right : 0;
  }
  if (modifier->kind != kind || kind == MODIFIER_FLAG)
    return modifier->kind == kind ? modifier->value : 0;
  return modifier->value < MOST_OPEN_PREDICATES ? 1U << modifier->value : 0;
}

static Modifier *give_list(Parser *parser, const OpInfo *op, Item variable, const Modifier *list) {
  uint32_t predicates = listed(list, MODIFIER_PREDICATE), flags = listed(list, MODIFIER_FLAG);
  if (variable.modifier->kind != MODIFIER_VARIABLE || !(predicates || flags))
    lexer_fail(parser->lexer, variable.offset, "write a name and alternatives, as in P = eq|ne");
  if (variable_at(parser, variable.modifier)->is_listed)
    lexer_fail(parser->lexer, variable.offset, "this has its alternatives already");
  restrict_variable(parser, variable, predicates ? op->predicates : NULL, predicates | flags);
  variable_at(parser, variable.modifier)->is_listed = true;
  return variable.modifier;
}

static Modifier *parse_either(Parser *parser, const OpInfo *op) {
  uint32_t offset = parser->lexer->token.offset;
  Modifier *left = parse_both(parser, op);
  if (lexer_accept(parser->lexer, "="))
    return give_list(parser, op, (Item){left, offset}, parse_either(parser, op));
  while (lexer_accept(parser->lexer, "|"))
    left = new_modifier(parser, (Modifier){MODIFIER_EITHER, 0, left, parse_both(parser, op)});
  return left;
}

static Item parse_item(Parser *parser, const OpInfo *op) {
  uint32_t offset = parser->lexer->token.offset;
  Modifier *modifier = parse_either(parser, op);
  if (modifier->kind == MODIFIER_EITHER &&
      (listed(modifier, MODIFIER_PREDICATE) || listed(modifier, MODIFIER_FLAG)))
    modifier =
        give_list(parser, op, (Item){mention_variable(parser, NULL, offset), offset}, modifier);
  return (Item){modifier, offset};
}

static bool is_predicate(const Parser *parser, const Modifier *modifier) {
  return modifier->kind == MODIFIER_VARIABLE
             ? variable_at(parser, modifier)->predicates != NULL
             : modifier->kind == MODIFIER_PREDICATE || modifier->kind == MODIFIER_SWAPPED ||
                   modifier->kind == MODIFIER_INVERTED;
}

static void set_predicate(Parser *parser, RuleNode *node, Item item) {
  const Predicates *predicates = node->op->predicates;
  if (item.modifier->kind == MODIFIER_PREDICATE) {
    node->predicate = item.modifier->value;
    return;
  }
  node->open_predicate = item.modifier;
  while (item.modifier->kind == MODIFIER_SWAPPED || item.modifier->kind == MODIFIER_INVERTED)
    item.modifier = item.modifier->left;
  if (item.modifier->kind != MODIFIER_VARIABLE || !predicates ||
      predicates->count > MOST_OPEN_PREDICATES)
    lexer_fail(parser->lexer, item.offset, "this is no variable for a predicate of %s",
               node->op->name);
  restrict_variable(parser, item, predicates, (1U << predicates->count) - 1);
}

static void require_flags(Parser *parser, Item item) {
  if (is_predicate(parser, item.modifier))
    lexer_fail(parser->lexer, item.offset, "this mixes predicates with flags");
  if (item.modifier->kind == MODIFIER_VARIABLE)
    restrict_variable(parser, item, NULL, UINT32_MAX);
  if (item.modifier->right) {
    require_flags(parser, (Item){item.modifier->left, item.offset});
    require_flags(parser, (Item){item.modifier->right, item.offset});
  }
}

static void add_flags(Parser *parser, RuleNode *node, Item item) {
  require_flags(parser, item);
  if (item.modifier->kind == MODIFIER_FLAG)
    node->flags |= item.modifier->value;
  else if (node->open_flags)
    lexer_fail(parser->lexer, item.offset, "join the two with '|' or '&'");
  else
    node->open_flags = item.modifier;
}

// The type that a getelementptr steps over, if that comes next.
static bool parse_element(Parser *parser, RuleNode *node) {
  const Type *type = rule_type_named(parser->lexer->token.text);
  if (!type || type->kind == TYPE_INDEX)
    return false;
  Token word = lexer_take(parser->lexer);
  if (!element_fits_rules(type))
    lexer_fail(parser->lexer, word.offset, "the size of %s depends on the target", word.text);
  node->element = type;
  return true;
}

bool parse_modifiers(Parser *parser, RuleNode *node) {
  LIST(Item) items = {0};
  while (!lexer_accept(parser->lexer, ">")) {
    if (!node->element || !parse_element(parser, node))
      LIST_PUSH(parser->arena, items, parse_item(parser, node->op));
    lexer_accept(parser->lexer, ",");
  }
  const Item *predicate = NULL;
  LIST_EACH (item, items) {
    if (!is_predicate(parser, item->modifier))
      continue;
    if (predicate)
      lexer_fail(parser->lexer, item->offset, "%s has a predicate already", node->op->name);
    predicate = item;
  }
  // Failing that, the first new name is the predicate.
  LIST_EACH (item, items)
    if (!predicate && node->op->predicates && item->modifier->kind == MODIFIER_VARIABLE &&
        !variable_at(parser, item->modifier)->allowed)
      predicate = item;
  LIST_EACH (item, items)
    (item == predicate ? set_predicate : add_flags)(parser, node, *item);
  return predicate != NULL;
}

void bind_modifiers(Parser *parser) {
  Rule *rule = parser->rule;
  bool is_bound[LIMIT_RULE_VARIABLES] = {0};
  LIST_EACH (slot, rule->nodes) {
    RuleNode *node = *slot;
    if (node->open_predicate) {
      uint32_t variable = modifier_variable(node->open_predicate);
      is_bound[variable] |= node->in_source;
      node->predicate = open_predicate_for(
          node, (uint32_t)__builtin_ctz(rule->variables.items[variable].allowed));
    }
    if (!node->open_flags || !node->in_source)
      continue;
    if (node->open_flags->kind != MODIFIER_VARIABLE)
      FAIL_AT(parser, node, "only the target can combine flags");
    is_bound[node->open_flags->value] = true;
    restrict_variable(parser, (Item){node->open_flags, node->offset}, NULL, node->op->flags);
  }
  for (uint32_t i = 0; i < rule->variables.count; i++)
    if (!is_bound[i])
      lexer_fail(parser->lexer, rule->variables.items[i].offset,
                 "nothing in the source gives this a value; name it there, as in <P = eq|ne>");
  bool is_matcher = parser->is_pattern && rule->target == rule->source; // which is never proved
  if (!is_matcher && !rule_cases(parser->arena, rule).count)
    FAIL_AT(parser, rule->source, "its predicates and flags make more than the limit of %d cases",
            LIMIT_RULE_CASES);
}
