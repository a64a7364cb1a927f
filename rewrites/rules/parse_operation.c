// Operations in rules, read from their rows in the table of operations.
#include "rewrites/rules/parser.h"

#include "oracle/support/suggest.h"

#include <strings.h>

static const OpInfo *find_operation(Parser *parser, Token name) {
  const OpInfo *op = op_named(name.text);
  if (!op && strncmp(name.text, "llvm.", 5) == 0) // as LLVM IR spells an intrinsic
    op = op_named(arena_format(parser->arena, "llvm.intr.%s", name.text + 5));
  if (op)
    return op;
  size_t prefix = strcspn(name.text, ".") + 1;
  const char *dialect = arena_text(parser->arena, name.text, prefix), *typed = name.text + prefix;
  LIST(const char *) names = {0};
  for (uint32_t i = 0; i < op_count(); i++)
    if (strncmp(op_at(i)->name, dialect, prefix) == 0) {
      LIST_PUSH(parser->arena, names, op_at(i)->name + prefix);
      typed = strcasecmp(LIST_LAST(names), typed) == 0 ? LIST_LAST(names) : typed;
    }
  const char *hint = !names.count ? "; --semantics can define its dialect"
                     : strcasestr(typed, "constant")
                         ? "; a constant is a number, or a name such as A"
                         : suggestion(parser->arena, typed, names.items, names.count, dialect);
  lexer_fail(parser->lexer, name.offset, "unknown operation '%s'%s", name.text, hint);
}

bool op_fits_rules(const OpInfo *op) {
  uint32_t numbers = TYPES_INT | TYPES_INDEX | TYPES_FLOAT;
  if (op_is_element_pointer(op))
    return true;
  return op->signature && op->relation != RELATION_NONE && op->form == FORM_PLAIN &&
         !strpbrk(op->signature, "PE") && op->signature[0] != '>' &&
         strchr(op->signature, '>')[1] && !(op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY)) &&
         (!op->types || (op->types & TYPES_SCALAR && op->types & numbers)) &&
         (!op->other || (op->other & TYPES_SCALAR && op->other & numbers));
}

uint32_t parse_position(Parser *parser) {
  const Token *token = &parser->lexer->token;
  if (token->kind != TOKEN_NUMBER || token->text[1])
    lexer_fail_expected(parser->lexer, "the number of a result or member");
  return (uint32_t)(*lexer_take(parser->lexer).text - '0');
}

static void parse_operands(Parser *parser, RuleNode *node, const OpInfo *op, uint32_t count) {
  lexer_expect(parser->lexer, "(");
  parse_arguments(parser, node, ")");
  if (node->args.count != count)
    lexer_fail(parser->lexer, node->offset, "%s takes %u operand%s, not %u", op->name, count,
               count == 1 ? "" : "s", node->args.count);
}

RuleNode *parse_operation(Parser *parser, Token name) {
  Lexer *lexer = parser->lexer;
  const OpInfo *op = find_operation(parser, name);
  RuleNode node = {.offset = name.offset};
  if (op->form == FORM_CONSTRUCT) {
    node.kind = NODE_STRUCT;
    lexer_expect(lexer, "(");
    parse_arguments(parser, &node, ")");
  } else if (op->form == FORM_EXTRACT_MEMBER) {
    node.kind = NODE_MEMBER;
    lexer_expect(lexer, "<");
    node.position = parse_position(parser);
    lexer_expect(lexer, ">");
    parse_operands(parser, &node, op, 1);
  } else if (op_fits_rules(op)) {
    node.kind = NODE_OPERATION;
    node.op = op;
    node.element = op_is_element_pointer(op) ? type_int(8) : NULL;
    bool has_predicate = lexer_accept(lexer, "<") && parse_modifiers(parser, &node);
    int plain = op->predicates && !has_predicate ? predicate_named(op->predicates, PLAIN_FORM) : -1;
    if (plain >= 0)
      node.predicate = (uint32_t)plain;
    else if (op->predicates && !has_predicate)
      lexer_fail(lexer, name.offset, "%s needs a predicate, as in %s<%s>", op->name, op->name,
                 op->predicates->names[0]);
    parse_operands(parser, &node, op, (uint32_t)strcspn(rule_signature(op), ">"));
  } else {
    lexer_fail(lexer, name.offset,
               "%s cannot stand in a rule: it does not compute numbers lane by lane", op->name);
  }
  return parser_add_node(parser, node);
}
