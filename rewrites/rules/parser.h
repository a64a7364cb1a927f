// The stages of reading a rule. Each reports a fault through lexer_fail.
#ifndef FOLDCHECK_REWRITES_RULES_PARSER_H
#define FOLDCHECK_REWRITES_RULES_PARSER_H

#include "rewrites/rules/lexer.h"
#include "rewrites/rules/rule.h"

typedef struct {
  Lexer *lexer;
  Arena *arena;
  Rule *rule;
  Map names; // of inputs, constants and shared subterms
  uint32_t depth, modifier_count;
  bool is_pattern;          // see rule_parse_pattern
  uint32_t last_definition; // where the one that ended last began
} Parser;

// The predicate of a defined operation that is written with none.
#define PLAIN_FORM "plain"

#define FAIL_AT(parser, node, ...) lexer_fail((parser)->lexer, (node)->offset, __VA_ARGS__)

RuleNode *parser_add_node(Parser *parser, RuleNode node);
RuleNode *parse_expression(Parser *parser);
// A list in brackets, after the one that opens it.
void parse_arguments(Parser *parser, RuleNode *node, const char *closing);
// Several results may be written `a, b` or `{a, b}`, and so may the members of a struct.
RuleNode *parse_target(Parser *parser);
// The number of a result or member.
uint32_t parse_position(Parser *parser);
// An operation's flags and operands, after its name.
RuleNode *parse_operation(Parser *parser, Token name);
// What follows its `<`. Returns whether that gave a predicate.
bool parse_modifiers(Parser *parser, RuleNode *node);
// Checks that the source gives each of Rule.variables a value. The nodes have been placed.
void bind_modifiers(Parser *parser);

// Checks that each node stands where it may, and marks it with its place.
void place_nodes(Parser *parser);
// The same for the definition of an operation, which is both the source and the target.
void place_definition(Parser *parser);
void require_condition(Parser *parser, const RuleNode *node);
// Fills in the rule's types and relations.
void infer_types(Parser *parser);
// Such as i8, index or f32; NULL for any other word.
const Type *rule_type_named(const char *name);

#endif
