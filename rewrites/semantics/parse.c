// The grammar of semantics files. Expressions are those of rules.
//
//   dialect    = "dialect" NAME [":" TYPE {"," TYPE}] {type | constant | operation}
//   type       = "type" STRING [":" TYPE]
//   constant   = "constant" OPERATION attributes
//   operation  = "op" OPERATION ["<" FORM ">"] "(" operands ")" [attributes]
//                {NAME "=" expression} "=>" ["builtin"] list {clause}
//   attributes = "{" NAME ["=" (CONSTANT [":" TEXT] | TEXT)] {"," ...} "}"
//   clause     = "ub" "if" expression | "poison" "if" expression | "requires" expression
#include "rewrites/semantics/semantics.h"

#include "rewrites/rules/file.h"
#include "rewrites/rules/functions.h"
#include "rewrites/semantics/definition.h"

#include <ctype.h>
#include <unistd.h>

// A dialect, while it is read.
typedef struct {
  Lexer *lexer;
  Arena *arena;
  DefinedDialect *dialect;
  uint32_t classes; // TypeClass
  LIST(Definition *) definitions;
} Section;

static Token take_word(Lexer *lexer, const char *wanted) {
  if (lexer->token.kind != TOKEN_WORD)
    lexer_fail_expected(lexer, wanted);
  return lexer_take(lexer);
}

static const Type *take_type(Lexer *lexer) {
  Token word = take_word(lexer, "a type");
  const Type *type = rule_type_named(word.text);
  if (!type)
    lexer_fail(lexer, word.offset, "unknown type '%s': use one such as i32, index or f32",
               word.text);
  return type;
}

static Token take_operation_name(const Section *section) {
  Token name = take_word(section->lexer, "the name of an operation");
  const char *prefix = arena_format(section->arena, "%s.", section->dialect->dialect.name);
  if (strncmp(name.text, prefix, strlen(prefix)) != 0 || !name.text[strlen(prefix)])
    lexer_fail(section->lexer, name.offset, "the operations of this dialect are named %sNAME",
               prefix);
  return name;
}

static void parse_type(Section *section) {
  Lexer *lexer = section->lexer;
  if (!lexer_at(lexer, "\""))
    lexer_fail_expected(lexer, "the type's spelling in quotes");
  Token pattern = lexer_take_raw(lexer, "\"");
  lexer_take(lexer);
  TypeSpelling spelling = {pattern.text, lexer_accept(lexer, ":") ? take_type(lexer) : NULL};
  for (const char *hole = pattern.text; (hole = strchr(hole, '$')); hole++)
    if (strncmp(hole, "$shape", 6) != 0 && strncmp(hole, "$lane", 5) != 0 &&
        strncmp(hole, "$width", 6) != 0)
      lexer_fail(lexer, pattern.offset + (uint32_t)(hole - pattern.text),
                 "only $shape, $lane and $width may stand in a type");
  if (!spelling.lane && !strstr(pattern.text, "$lane") && !strstr(pattern.text, "$width"))
    lexer_fail(
        lexer, pattern.offset,
        "nothing tells what this type holds: put $lane or $width in it, or ': i32' after it");
  LIST_PUSH(section->arena, section->dialect->spellings, spelling);
}

static void add_operand(Parser *parser, NodeKind kind, Token name) {
  if (map_get_name(&parser->names, name.text))
    lexer_fail(parser->lexer, name.offset, "'%s' is in use already", name.text);
  RuleNode *node =
      parser_add_node(parser, (RuleNode){kind, .name = name.text, .offset = name.offset});
  RuleNodes *leaves = kind == NODE_INPUT ? &parser->rule->inputs : &parser->rule->constants;
  LIST_PUSH(parser->arena, *leaves, node);
  map_put_name(parser->arena, &parser->names, name.text, node);
}

static DefinedAttribute parse_attribute(Parser *parser) {
  Lexer *lexer = parser->lexer;
  DefinedAttribute attribute = {take_word(lexer, "the name of an attribute").text, "unit"};
  if (!lexer_at(lexer, "="))
    return attribute;
  Token value = lexer_take_raw(lexer, "},");
  if (!*value.text)
    lexer_fail(lexer, value.offset, "expected the attribute's value");
  attribute.text = value.text;
  if (!isupper((unsigned char)*value.text))
    return attribute;
  const char *rest = value.text + strcspn(value.text, " \t:");
  value.text = arena_text(parser->arena, value.text, (size_t)(rest - value.text));
  rest += strspn(rest, " \t:");
  attribute = (DefinedAttribute){attribute.name, *rest ? rest : NULL, true,
                                 case_operand_count(parser->rule)};
  add_operand(parser, NODE_CONSTANT, value);
  return attribute;
}

static DefinedAttributes parse_attributes(Parser *parser) {
  DefinedAttributes attributes = {0};
  if (!lexer_accept(parser->lexer, "{"))
    return attributes;
  do
    LIST_PUSH(parser->arena, attributes, parse_attribute(parser));
  while (lexer_accept(parser->lexer, ","));
  lexer_expect(parser->lexer, "}");
  return attributes;
}

static Parser parser_for(const Section *section, Token name) {
  Parser parser = {section->lexer, section->arena, ARENA_NEW(section->arena, Rule)};
  *parser.rule = (Rule){name.text, section->lexer->file, name.line};
  return parser;
}

static void parse_constant(Section *section) {
  Token name = take_operation_name(section);
  Parser parser = parser_for(section, name);
  if (section->dialect->constant_op)
    lexer_fail(section->lexer, name.offset, "the dialect has a constant operation already");
  section->dialect->constant_op = name.text;
  section->dialect->constant_attributes = parse_attributes(&parser);
  if (parser.rule->constants.count != 1)
    lexer_fail(section->lexer, name.offset, "say which attribute is the value, as in {value = A}");
}

static Definition *definition_named(Section *section, const char *name) {
  LIST_EACH (known, section->definitions)
    if (strcmp((*known)->row.name, name) == 0)
      return *known;
  Definition *definition = ARENA_NEW(section->arena, Definition);
  definition->row = (OpInfo){name, .meaning = definition_meaning, .verify = definition_verify,
                             .syntax = &definition->syntax};
  definition->syntax.definition = definition;
  LIST_PUSH(section->arena, section->definitions, definition);
  return definition;
}

static void parse_operands(Parser *parser, DefinedSyntax *syntax) {
  Lexer *lexer = parser->lexer;
  lexer_expect(lexer, "(");
  do {
    if (lexer_accept(lexer, "builtin"))
      syntax->builtin_operands |= 1U << MIN(parser->rule->inputs.count, SIGNATURE_MOST_TYPES);
    if (!islower((unsigned char)*lexer->token.text) || strchr(lexer->token.text, '.'))
      lexer_fail_expected(lexer, "an operand's name, in lower case");
    add_operand(parser, NODE_INPUT, lexer_take(lexer));
    if (lexer_accept(lexer, ":"))
      LIST_LAST(parser->rule->inputs)->annotation = take_word(lexer, "a type").text;
  } while (lexer_accept(lexer, ","));
  lexer_expect(lexer, ")");
}

static bool are_alike(const DefinedAttributes *a, const DefinedAttributes *b) {
  bool alike = a->count == b->count;
  for (uint32_t i = 0; alike && i < a->count; i++)
    alike = strcmp(a->items[i].name, b->items[i].name) == 0 &&
            a->items[i].is_operand == b->items[i].is_operand &&
            (a->items[i].is_operand || strcmp(a->items[i].text, b->items[i].text) == 0);
  return alike;
}

// A form is a name for one way to write the attributes. Returns its number.
static uint32_t add_form(Parser *parser, Definition *definition, Token form,
                         DefinedAttributes attributes) {
  for (uint32_t i = 0; i < definition->form_names.count; i++) {
    bool is_named = strcmp(definition->form_names.items[i], form.text) == 0;
    if (is_named != are_alike(&attributes, &definition->syntax.variants.items[i]))
      lexer_fail(parser->lexer, form.offset,
                 "each set of attributes needs one name of its own, as in %s<name>",
                 definition->row.name);
    if (is_named)
      return i;
  }
  LIST_PUSH(parser->arena, definition->form_names, form.text);
  LIST_PUSH(parser->arena, definition->syntax.variants, attributes);
  return definition->form_names.count - 1;
}

static void parse_clauses(Parser *parser, DefinitionCase *parsed) {
  for (Lexer *lexer = parser->lexer;;) {
    RuleNodes *clauses = lexer_accept(lexer, "ub")         ? &parsed->undefined_if
                         : lexer_accept(lexer, "poison")   ? &parsed->poison_if
                         : lexer_accept(lexer, "requires") ? &parsed->requirements
                                                           : NULL;
    if (!clauses)
      return;
    if (clauses != &parsed->requirements)
      lexer_expect(lexer, "if");
    LIST_PUSH(parser->arena, *clauses, parse_expression(parser));
    require_condition(parser, LIST_LAST(*clauses));
  }
}

static void check_nodes(Parser *parser, const DefinitionCase *parsed, uint32_t operand_count) {
  LIST_EACH (slot, parser->rule->nodes) {
    const RuleNode *node = *slot;
    if (node->id >= operand_count && (node->kind == NODE_INPUT || node->kind == NODE_CONSTANT))
      FAIL_AT(parser, node, "'%s' is no operand or attribute of the operation", node->name);
    if (node->kind == NODE_UNDEF || (node->op && node->op->traits & TRAIT_FREEZES) ||
        node->open_flags || node->open_predicate || node_is_function(node, FUNCTION_SAME_TYPE) ||
        node_is_function(node, FUNCTION_ONE_USE) || node_is_function(node, FUNCTION_NO_UNDEF))
      FAIL_AT(parser, node, "this has no meaning in the definition of an operation");
  }
  LIST_EACH (requirement, parsed->requirements)
    if (!(*requirement)->is_constant)
      FAIL_AT(parser, *requirement, "'requires' speaks of attributes and widths; use 'ub if'");
}

static void parse_operation_definition(Section *section) {
  Lexer *lexer = section->lexer;
  Token name = take_operation_name(section), form = {.text = PLAIN_FORM, .offset = name.offset};
  Parser parser = parser_for(section, name);
  Rule *rule = parser.rule;
  Definition *definition = definition_named(section, name.text);
  if (lexer_accept(lexer, "<")) {
    form = take_word(lexer, "a name for this form");
    lexer_expect(lexer, ">");
  }
  parse_operands(&parser, &definition->syntax);
  DefinitionCase parsed = {rule, add_form(&parser, definition, form, parse_attributes(&parser))};
  uint32_t operand_count = rule->nodes.count;
  while (!lexer_accept(lexer, "=>")) {
    uint32_t start = lexer->token.offset;
    if (lexer->token.kind == TOKEN_WORD)
      parse_expression(&parser);
    if (parser.last_definition != start)
      lexer_fail(lexer, start, "expected '=>' and the operation's meaning");
  }
  if (lexer_accept(lexer, "builtin"))
    definition->syntax.builtin_results = UINT32_MAX;
  rule->source = rule->target = parse_target(&parser);
  parse_clauses(&parser, &parsed);
  place_definition(&parser);
  check_nodes(&parser, &parsed, operand_count);
  infer_types(&parser);
  if (rule->target->is_struct)
    FAIL_AT(&parser, rule->target, "this is a struct: list the members, as t[0], t[1]");
  definition_add_case(&parser, name.offset, definition, parsed);
}

static void parse_types(Section *section) {
  section->classes = TYPES_SCALAR;
  do {
    if (lexer_accept(section->lexer, "vector")) {
      section->classes |= TYPES_VECTOR;
      continue;
    }
    LIST_PUSH(section->arena, section->dialect->lanes, take_type(section->lexer));
    section->classes |= class_of_lane(LIST_LAST(section->dialect->lanes));
  } while (lexer_accept(section->lexer, ","));
  if (!section->dialect->lanes.count)
    section->classes |= TYPES_INT | TYPES_INDEX | TYPES_FLOAT;
}

static void register_section(const Section *section) {
  Arena *arena = section->arena;
  bool has_shapes = !section->dialect->spellings.count;
  LIST_EACH (spelling, section->dialect->spellings)
    has_shapes |= strstr(spelling->pattern, "$shape") != NULL;
  uint32_t classes = section->classes & ~(has_shapes ? 0U : TYPES_VECTOR);
  OpInfo *rows = ARENA_ARRAY(arena, OpInfo, section->definitions.count);
  for (uint32_t i = 0; i < section->definitions.count; i++) {
    Definition *definition = section->definitions.items[i];
    definition->forms = (Predicates){definition->form_names.count, definition->form_names.items};
    rows[i] = definition->row;
    rows[i].types = (rows[i].types | TYPES_FIXED_SHAPES) & classes;
    rows[i].other = rows[i].other ? (rows[i].other | TYPES_FIXED_SHAPES) & classes : 0;
    if (definition->forms.count > 1 || strcmp(definition->forms.names[0], PLAIN_FORM) != 0)
      rows[i].predicates = &definition->forms;
  }
  const OpTable **tables = ARENA_ARRAY(arena, const OpTable *, 2);
  tables[0] = arena_copy(arena, &(OpTable){rows, section->definitions.count}, sizeof(OpTable));
  section->dialect->dialect.tables = tables;
  define_dialect(section->dialect);
}

static void parse_dialect(Lexer *lexer) {
  Section section = {lexer, lexer->arena, ARENA_NEW(lexer->arena, DefinedDialect),
                     TYPES_INT | TYPES_INDEX | TYPES_FLOAT | TYPES_FIXED_SHAPES};
  Token name = take_word(lexer, "the dialect's name");
  if (dialect_named(name.text) || strcmp(name.text, "ub") == 0)
    lexer_fail(lexer, name.offset, "the dialect %s has semantics already", name.text);
  if (strchr(name.text, '.'))
    lexer_fail(lexer, name.offset, "the name of a dialect has no dot");
  section.dialect->dialect.name = name.text;
  if (lexer_accept(lexer, ":"))
    parse_types(&section);
  while (lexer->token.kind != TOKEN_END && !lexer_at(lexer, "dialect")) {
    if (lexer_accept(lexer, "op"))
      parse_operation_definition(&section);
    else if (lexer_accept(lexer, "type"))
      parse_type(&section);
    else if (lexer_accept(lexer, "constant"))
      parse_constant(&section);
    else
      lexer_fail(lexer, lexer->token.offset,
                 "expected 'op', 'type', 'constant' or 'dialect', not '%s'", lexer->token.text);
  }
  if (!section.definitions.count)
    lexer_fail(lexer, name.offset, "the dialect has no 'op'");
  register_section(&section);
}

static void parse_file(Lexer *lexer, void *unused) {
  (void)unused;
  do {
    if (!lexer_accept(lexer, "dialect"))
      lexer_fail(lexer, lexer->token.offset, "a semantics file starts with 'dialect NAME'");
    parse_dialect(lexer);
  } while (lexer->token.kind != TOKEN_END);
}

static Arena lasting;

const char *semantics_parse(const char *file, const char *text, size_t size) {
  return lexer_run(&lasting, file, text, size, parse_file, NULL);
}

const char *semantics_load(const char *paths) {
  const char *error = NULL;
  for (char *rest = arena_string(&lasting, paths); rest && !error;) {
    const char *path = access(rest, F_OK) == 0 ? strsep(&rest, "") : strsep(&rest, ",");
    size_t size = 0;
    const char *text = rule_file_read(&lasting, path, &size, &error);
    if (text)
      error = semantics_parse(path, text, size);
  }
  return error;
}
