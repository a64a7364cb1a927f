// The grammar of rule files. Line breaks mean nothing.
//
//   rule       = "rule" NAME ":" {NAME "=" expression} expression "=>" list ["if" expression]
//   expression = prefixed {OPERATOR prefixed}
//   prefixed   = {"-" | "~" | "!"} primary {"[" NUMBER "]" | ":" TYPE}
//   primary    = NUMBER | NAME | NAME "=" expression | FUNCTION "(" list ")"
//              | OPERATION ["<" items ">"] "(" list ")" | "(" expression ")" | "{" list "}"
#include "rewrites/rules/parser.h"

#include "oracle/support/limits.h"
#include "rewrites/rules/functions.h"

#include <ctype.h>

RuleNode *parser_add_node(Parser *parser, RuleNode node) {
  RuleNodes *nodes = &parser->rule->nodes;
  if (nodes->count == LIMIT_RULE_NODES)
    lexer_fail(parser->lexer, node.offset, "the rule has more than the limit of %d terms",
               LIMIT_RULE_NODES);
  node.id = nodes->count;
  LIST_PUSH(parser->arena, *nodes, arena_copy(parser->arena, &node, sizeof node));
  return LIST_LAST(*nodes);
}

void parse_arguments(Parser *parser, RuleNode *node, const char *closing) {
  if (lexer_accept(parser->lexer, closing))
    return;
  do
    LIST_PUSH(parser->arena, node->args, parse_expression(parser));
  while (lexer_accept(parser->lexer, ","));
  if (!lexer_accept(parser->lexer, closing))
    lexer_fail_expected(parser->lexer, arena_format(parser->arena, "',' or '%s'", closing));
}

// `oneuse` and `width` may spell a part of the source out again. Its copy, which is all the nodes
// from `first` on, gives way to it.
static void refer_to_earlier(Parser *parser, RuleNode **argument, uint32_t first) {
  RuleNodes *nodes = &parser->rule->nodes;
  for (uint32_t id = first; id < nodes->count; id++)
    if (nodes->items[id]->name && nodes->items[id]->kind != NODE_LITERAL)
      return;
  for (uint32_t id = 0; (*argument)->id >= first && id < first; id++)
    if (rule_nodes_alike(nodes->items[id], *argument)) {
      *argument = nodes->items[id];
      nodes->count = first;
    }
}

static const char *unknown_function_hint(Arena *arena, const char *name) {
  const char *hint = rule_function_suggestion(arena, name);
  return *hint && !op_named(arena_format(arena, "llvm.%s", name))
             ? hint
             : " (an operation has its dialect before it, as in llvm.add)";
}

static RuleNode *parse_call(Parser *parser, Token name) {
  RuleNode node = {.kind = NODE_FUNCTION, .offset = name.offset};
  node.function = rule_function_named(name.text, -1);
  bool is_width = strcmp(name.text, "width") == 0;
  if (!node.function && !is_width)
    lexer_fail(parser->lexer, name.offset, "unknown function '%s'%s", name.text,
               unknown_function_hint(parser->arena, name.text));
  uint32_t first = parser->rule->nodes.count;
  if (lexer_accept(parser->lexer, "("))
    parse_arguments(parser, &node, ")");
  if (node.args.count == 1 && (is_width || node.function->kind == FUNCTION_ONE_USE))
    refer_to_earlier(parser, node.args.items, first);
  uint32_t arity = is_width ? MIN(node.args.count, 1) : node.function->arity;
  if (node.args.count != arity)
    lexer_fail(parser->lexer, name.offset, "%s takes %u argument%s, not %u", name.text, arity,
               arity == 1 ? "" : "s", node.args.count);
  node.kind = is_width ? NODE_WIDTH : NODE_FUNCTION;
  return parser_add_node(parser, node);
}

// Returns NULL for any other word.
static RuleNode *parse_keyword(Parser *parser, Token word) {
  static const struct {
    const char *word;
    RuleNode node;
  } keywords[] = {
      {"true", {NODE_LITERAL, .name = "1", .annotation = "i1"}},
      {"false", {NODE_LITERAL, .name = "0", .annotation = "i1"}},
      {"poison", {NODE_POISON, .name = "poison"}},
      {"undef", {NODE_UNDEF, .name = "undef"}},
  };
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (strcmp(word.text, keywords[i].word) == 0) {
      RuleNode node = keywords[i].node;
      node.offset = word.offset;
      return parser_add_node(parser, node);
    }
  const RuleFunction *nullary = rule_function_named(word.text, 0);
  bool is_nullary = strcmp(word.text, "width") == 0 || (nullary && function_is_keyword(nullary));
  return is_nullary || lexer_at(parser->lexer, "(") ? parse_call(parser, word) : NULL;
}

static RuleNode *parse_definition(Parser *parser, Token name) {
  RuleNode *node = parse_expression(parser);
  if (map_get_name(&parser->names, name.text))
    lexer_fail(parser->lexer, name.offset, "'%s' is in use already; define a name before its uses",
               name.text);
  if (!node->name)
    node->name = name.text;
  map_put_name(parser->arena, &parser->names, name.text, node);
  parser->last_definition = name.offset;
  return node;
}

static RuleNode *parse_word(Parser *parser) {
  Token word = lexer_take(parser->lexer);
  if (strchr(word.text, '.'))
    return parse_operation(parser, word);
  RuleNode *node = parse_keyword(parser, word);
  if (node)
    return node;
  if (lexer_accept(parser->lexer, "="))
    return parse_definition(parser, word);
  node = map_get_name(&parser->names, word.text);
  if (node)
    return node;
  bool is_constant = isupper((unsigned char)*word.text);
  node = parser_add_node(parser, (RuleNode){is_constant ? NODE_CONSTANT : NODE_INPUT,
                                            .name = word.text, .offset = word.offset});
  RuleNodes *leaves = is_constant ? &parser->rule->constants : &parser->rule->inputs;
  LIST_PUSH(parser->arena, *leaves, node);
  map_put_name(parser->arena, &parser->names, word.text, node);
  return node;
}

static RuleNode *parse_literal(Parser *parser, const char *sign, uint32_t offset) {
  const char *spelling = arena_format(parser->arena, "%s%s", sign, lexer_take(parser->lexer).text);
  return parser_add_node(parser, (RuleNode){NODE_LITERAL, .name = spelling, .offset = offset});
}

static RuleNode *parse_primary(Parser *parser) {
  Lexer *lexer = parser->lexer;
  uint32_t offset = lexer->token.offset;
  if (lexer->token.kind == TOKEN_NUMBER)
    return parse_literal(parser, "", offset);
  if (lexer->token.kind == TOKEN_WORD && !lexer_at(lexer, "rule") && !lexer_at(lexer, "if"))
    return parse_word(parser);
  if (lexer_accept(lexer, "{")) {
    RuleNode node = {NODE_STRUCT, .offset = offset};
    parse_arguments(parser, &node, "}");
    return parser_add_node(parser, node);
  }
  if (lexer_at(lexer, "%"))
    lexer_fail(lexer, offset, "names have no '%%' here: x is any value, and A any constant");
  if (!lexer_accept(lexer, "("))
    lexer_fail_expected(lexer, "a value");
  RuleNode *node = parse_expression(parser);
  lexer_expect(lexer, ")");
  return node;
}

static void parse_annotation(Parser *parser, RuleNode *node) {
  if (parser->lexer->token.kind != TOKEN_WORD)
    lexer_fail_expected(parser->lexer, "a type");
  Token type = lexer_take(parser->lexer);
  if (node->annotation && strcmp(node->annotation, type.text) != 0)
    lexer_fail(parser->lexer, type.offset, "it has the type %s already", node->annotation);
  node->annotation = type.text;
}

static RuleNode *parse_suffixes(Parser *parser, RuleNode *node) {
  for (Lexer *lexer = parser->lexer;;) {
    if (lexer_accept(lexer, ":")) {
      parse_annotation(parser, node);
    } else if (lexer_accept(lexer, "[")) {
      RuleNode member = {NODE_MEMBER, .offset = lexer->token.offset};
      member.position = parse_position(parser);
      lexer_expect(lexer, "]");
      LIST_PUSH(parser->arena, member.args, node);
      node = parser_add_node(parser, member);
    } else {
      return node;
    }
  }
}

static RuleNode *parse_prefixed(Parser *parser) {
  Lexer *lexer = parser->lexer;
  RuleNode node = {NODE_FUNCTION, .offset = lexer->token.offset};
  if (++parser->depth > LIMIT_NESTING)
    lexer_fail(lexer, node.offset, "this is nested deeper than the limit of %d", LIMIT_NESTING);
  node.function =
      lexer->token.kind == TOKEN_SYMBOL ? rule_function_named(lexer->token.text, 1) : NULL;
  RuleNode *result;
  if (!node.function) {
    result = parse_suffixes(parser, parse_primary(parser));
  } else if (*lexer_take(lexer).text == '-' && lexer->token.kind == TOKEN_NUMBER) {
    result = parse_suffixes(parser, parse_literal(parser, "-", node.offset));
  } else {
    LIST_PUSH(parser->arena, node.args, parse_prefixed(parser));
    result = parser_add_node(parser, node);
  }
  parser->depth--;
  return result;
}

// The operator at the current token, or NULL. C's others depend on a sign that integers lack here.
static const RuleFunction *infix_operator(Lexer *lexer) {
  static const char *const signed_operators[][2] = {
      {"<", "ult or slt"},   {"<=", "ule or sle"},  {">", "ugt or sgt"},    {">=", "uge or sge"},
      {"/", "udiv or sdiv"}, {"%", "urem or srem"}, {">>", "lshr or ashr"},
  };
  for (size_t i = 0; i < COUNT_OF(signed_operators); i++)
    if (lexer_at(lexer, signed_operators[i][0]))
      lexer_fail(lexer, lexer->token.offset, "integers have no sign, so '%s' is ambiguous: use %s",
                 lexer->token.text, signed_operators[i][1]);
  return lexer->token.kind == TOKEN_SYMBOL ? rule_function_named(lexer->token.text, 2) : NULL;
}

typedef struct {
  RuleNode *node;
  bool is_bare_comparison; // == or != with no parentheses around it
} Operand;

static Operand parse_infix(Parser *parser, int least_precedence) {
  Operand left = {parse_prefixed(parser)};
  for (;;) {
    const RuleFunction *function = infix_operator(parser->lexer);
    if (!function || function->precedence < least_precedence)
      return left;
    RuleNode node = {NODE_FUNCTION, .function = function,
                     .offset = lexer_take(parser->lexer).offset};
    Operand right = parse_infix(parser, function->precedence + 1);
    if (function->kind == FUNCTION_ARITHMETIC &&
        left.is_bare_comparison != right.is_bare_comparison &&
        !(node_is_truth(left.node) && node_is_truth(right.node)))
      lexer_fail(parser->lexer, node.offset,
                 "as in C, '%s' binds more loosely than the comparison: add parentheses",
                 function->name);
    LIST_PUSH(parser->arena, node.args, left.node);
    LIST_PUSH(parser->arena, node.args, right.node);
    left = (Operand){parser_add_node(parser, node), function->precedence == PRECEDENCE_EQUALITY};
  }
}

RuleNode *parse_expression(Parser *parser) { return parse_infix(parser, 1).node; }

RuleNode *parse_target(Parser *parser) {
  RuleNode group = {NODE_STRUCT, .offset = parser->lexer->token.offset};
  do
    LIST_PUSH(parser->arena, group.args, parse_expression(parser));
  while (lexer_accept(parser->lexer, ","));
  return group.args.count == 1 ? group.args.items[0] : parser_add_node(parser, group);
}

static void parse_body(Parser *parser) {
  Lexer *lexer = parser->lexer;
  Rule *rule = parser->rule;
  for (;;) {
    uint32_t start = lexer->token.offset;
    rule->source = parse_expression(parser);
    if (lexer_accept(lexer, "=>"))
      break;
    if (parser->last_definition != start || lexer->token.kind == TOKEN_END)
      lexer_fail_expected(lexer, "'=>'");
  }
  rule->target = parse_target(parser);
  if (lexer_accept(lexer, "if"))
    rule->condition = parse_expression(parser);
  if (lexer->token.kind != TOKEN_END && !lexer_at(lexer, "rule"))
    lexer_fail_expected(lexer, rule->condition ? "the next 'rule'" : "'if' or the next 'rule'");
  place_nodes(parser);
  bind_modifiers(parser);
  infer_types(parser);
}

static void parse_file(Lexer *lexer, void *context) {
  Rules *rules = context;
  Map rule_names = {0};
  while (lexer->token.kind != TOKEN_END) {
    if (!lexer_at(lexer, "rule"))
      lexer_fail_expected(lexer, "'rule'");
    Token name = lexer_take_rule_name(lexer);
    const Rule *earlier = map_get_name(&rule_names, name.text);
    if (earlier)
      lexer_fail(lexer, name.offset, "line %u has a rule of this name already", earlier->line);
    lexer_expect(lexer, ":");
    Parser parser = {lexer, lexer->arena, ARENA_NEW(lexer->arena, Rule)};
    *parser.rule = (Rule){name.text, lexer->file, name.line};
    parse_body(&parser);
    map_put_name(lexer->arena, &rule_names, name.text, parser.rule);
    LIST_PUSH(lexer->arena, *rules, parser.rule);
  }
}

static void parse_pattern(Lexer *lexer, void *rule) {
  parse_body(&(Parser){lexer, lexer->arena, rule, .is_pattern = true});
}

Rule *rule_parse_pattern(Arena *arena, const char *text, const char **error) {
  Rule *rule = ARENA_NEW(arena, Rule);
  *error = lexer_run(arena, "", text, strlen(text), parse_pattern, rule);
  return *error ? NULL : rule;
}

bool rules_parse(Arena *arena, const char *file, const char *text, size_t size, Rules *rules,
                 const char **error) {
  *error = lexer_run(arena, file, text, size, parse_file, rules);
  return !*error;
}
