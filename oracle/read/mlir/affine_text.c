// The text has passed MLIR's parser, and is not checked again. A piece of it is taken for an
// attribute only if MLIR parses it to that attribute.
#include "oracle/read/mlir/affine_text.h"

#include "oracle/dialects/common/affine_map.h"
#include "oracle/support/limits.h"

#include <ctype.h>
#include <mlir-c/AffineMap.h>
#include <stdlib.h>

typedef struct {
  MlirReader *reader;
  const char *at;
  MlirPieces names; // of the dimensions, then the symbols
  AffineCodes codes;
} MapParser;

static _Noreturn void refuse(const MapParser *parser) {
  mlir_unsupported(parser->reader, "an affine map whose text is not understood");
}

static void emit(MapParser *parser, int64_t code) {
  LIST_PUSH(parser->reader->scratch, parser->codes, code);
}

// The name of a value or an alias may hold a dash, and that of a value may end in `#1`.
static size_t word_length(const char *at) {
  const char *others = *at == '%' ? "_$.-#" : *at == '#' ? "_$.-" : "_$.";
  size_t length = *at == '%' || *at == '#';
  if (length && isdigit((unsigned char)at[1]))
    return 1 + strspn(at + 1, *at == '%' ? "0123456789#" : "0123456789");
  while (isalnum((unsigned char)at[length]) || (at[length] && strchr(others, at[length])))
    length++;
  return length;
}

static bool is_word(const char *at, const char *word) {
  return word_length(at) == strlen(word) && strncmp(at, word, strlen(word)) == 0;
}

static bool accept(MapParser *parser, const char *token) {
  const char *at = mlir_skip_spaces(parser->at);
  if (word_length(token) ? !is_word(at, token) : strncmp(at, token, strlen(token)) != 0)
    return false;
  parser->at = at + strlen(token);
  return true;
}

static void expect(MapParser *parser, const char *token) {
  if (!accept(parser, token))
    refuse(parser);
}

static void parse_sum(MapParser *parser);

static void parse_operand(MapParser *parser) {
  for (uint32_t i = 0; i < parser->names.count; i++)
    if (accept(parser, parser->names.items[i])) {
      emit(parser, AFFINE_OPERAND);
      emit(parser, i);
      return;
    }
  accept(parser, "symbol");
  if (accept(parser, "(")) {
    parse_sum(parser);
    expect(parser, ")");
    return;
  }
  emit(parser, AFFINE_CONSTANT);
  if (accept(parser, "-")) {
    emit(parser, 0);
    parse_operand(parser);
    emit(parser, AFFINE_SUBTRACT);
    return;
  }
  const char *digits = mlir_skip_spaces(parser->at);
  if (!isdigit((unsigned char)*digits))
    refuse(parser);
  char *end;
  emit(parser, (int64_t)strtoull(digits, &end, digits[1] == 'x' ? 16 : 10));
  parser->at = end;
}

// Left to right, with the operators from `first` to `last`.
static void parse_chain(MapParser *parser, AffineCode first, AffineCode last,
                        void (*parse_part)(MapParser *)) {
  parse_part(parser);
  for (AffineCode code = first; code <= last;) {
    if (accept(parser, affine_operators.names[code])) {
      parse_part(parser);
      emit(parser, code);
      code = first;
    } else {
      code++;
    }
  }
}

static void parse_product(MapParser *parser) {
  parse_chain(parser, AFFINE_MULTIPLY, AFFINE_CEILDIV, parse_operand);
}

static void parse_sum(MapParser *parser) {
  parse_chain(parser, AFFINE_ADD, AFFINE_SUBTRACT, parse_product);
}

static void emit_difference(MapParser *parser, const char *larger, const char *smaller) {
  const char *resume = parser->at;
  parser->at = larger;
  parse_sum(parser);
  parser->at = smaller;
  parse_sum(parser);
  emit(parser, AFFINE_SUBTRACT);
  parser->at = resume;
}

static void parse_constraint(MapParser *parser) {
  uint32_t count = parser->codes.count;
  const char *left = parser->at;
  parse_sum(parser);
  bool is_at_least = accept(parser, ">"), is_at_most = !is_at_least && accept(parser, "<");
  if (!is_at_least && !is_at_most)
    expect(parser, "=");
  expect(parser, "=");
  const char *right = parser->at;
  parse_sum(parser);
  parser->codes.count = count;
  if (!is_at_most)
    emit_difference(parser, left, right);
  if (!is_at_least)
    emit_difference(parser, right, left);
}

static void parse_list(MapParser *parser, const char *open, const char *close,
                       void (*parse_item)(MapParser *)) {
  expect(parser, open);
  while (!accept(parser, close)) {
    parse_item(parser);
    accept(parser, ",");
  }
}

static void parse_name(MapParser *parser) {
  const char *name = mlir_skip_spaces(parser->at);
  if (!word_length(name))
    refuse(parser);
  LIST_PUSH(parser->reader->scratch, parser->names,
            arena_text(parser->reader->scratch, name, word_length(name)));
  parser->at = name + word_length(name);
}

static AffineCodes parse_literal(MlirReader *reader, const char *text) {
  MapParser parser = {reader, text};
  bool is_set = accept(&parser, "affine_set");
  if (!is_set)
    expect(&parser, "affine_map");
  expect(&parser, "<");
  parse_list(&parser, "(", ")", parse_name);
  emit(&parser, parser.names.count);
  if (*mlir_skip_spaces(parser.at) == '[')
    parse_list(&parser, "[", "]", parse_name);
  expect(&parser, is_set ? ":" : "->");
  parse_list(&parser, "(", ")", is_set ? parse_constraint : parse_sum);
  return parser.codes;
}

// In the order of their first uses.
static void add_value_names(MapParser *parser, const char *end, bool of_symbols) {
  bool is_symbol = false;
  for (const char *at = parser->at; at < end; at += MAX(1, word_length(at))) {
    bool is_new = *at == '%' && is_symbol == of_symbols;
    LIST_EACH (name, parser->names)
      is_new &= !is_word(at, *name);
    if (is_new)
      LIST_PUSH(parser->reader->scratch, parser->names,
                arena_text(parser->reader->scratch, at, word_length(at)));
    is_symbol = is_word(at, "symbol") || (is_symbol && *at != '%');
  }
}

// The `[%i + 1, symbol(%n)]` of an access.
static AffineCodes parse_subscripts(MlirReader *reader, const char *open, MlirAffineMap parsed) {
  MapParser parser = {reader, open};
  add_value_names(&parser, mlir_closing_bracket(open), false);
  emit(&parser, parser.names.count);
  add_value_names(&parser, mlir_closing_bracket(open), true);
  if (parser.names.count != mlirAffineMapGetNumInputs(parsed))
    refuse(&parser);
  parse_list(&parser, "[", "]", parse_sum);
  return parser.codes;
}

// A stretch of text, with the aliases in it expanded.
typedef struct {
  MlirPieces literals;
  bool divides; // outside the literals
  uint32_t aliases;
} Survey;

static const char *alias_definition(MlirReader *reader, const char *use) {
  if (!reader->aliases.count)
    for (const char *at = reader->text; *(at += strcspn(at, "#\"")); at += *at != 0) {
      at = *at == '"' ? mlir_string_end(at) : at;
      const char *equals = *at == '#' ? mlir_skip_spaces(at + word_length(at)) : "";
      if (*equals == '=')
        map_put(reader->file_arena, &reader->aliases, at, word_length(at),
                mlir_skip_spaces(equals + 1));
    }
  return map_get(&reader->aliases, use, word_length(use));
}

// Of an attribute that may hold a map: an alias, or a word and the brackets after it.
static const char *attribute_end(const char *at) {
  const char *open = mlir_skip_spaces(at + word_length(at));
  const char *close = *open && strchr("<[{", *open) ? mlir_closing_bracket(open) : NULL;
  return close ? close + 1 : at + word_length(at);
}

static bool is_division(const char *at) {
  at += strspn(at, "0123456789");
  return is_word(at, "mod") || is_word(at, "floordiv") || is_word(at, "ceildiv");
}

static void survey(MlirReader *reader, const char *at, const char *end, Survey *found) {
  while (at < end) {
    const char *next = *at == '"' ? mlir_string_end(at) + 1 : at + MAX(1, word_length(at));
    const char *definition = *at == '#' ? alias_definition(reader, at) : NULL;
    if (is_word(at, "affine_map") || is_word(at, "affine_set")) {
      next = attribute_end(at);
      LIST_PUSH(reader->scratch, found->literals,
                arena_text(reader->scratch, at, (size_t)(next - at)));
    } else if (definition && *mlir_skip_spaces(next) != '=') {
      if (++found->aliases > LIMIT_NESTING)
        mlir_past_limit(reader, "an operation", LIMIT_NESTING, "aliases");
      survey(reader, definition, attribute_end(definition), found);
    }
    found->divides |= is_division(at);
    at = next;
  }
}

static const char *place_after(const MlirReader *reader, MlirOperation op, const char *start) {
  const char *place = op.ptr ? mlir_place_of(reader, op) : NULL;
  return place && place > start ? place : NULL;
}

// Where the next operation of the text starts. One that the parser made up has no place of its own.
static const char *end_of_heading(const MlirReader *reader, MlirOperation op, const char *start) {
  const char *end = NULL;
  if (mlirOperationGetNumRegions(op) && mlir_entry_block(op).ptr)
    end = place_after(reader, mlirBlockGetFirstOperation(mlir_entry_block(op)), start);
  for (; !end && op.ptr; op = mlirOperationGetParentOperation(op))
    end = place_after(reader, mlirOperationGetNextInBlock(op), start);
  return end ? end : start + strlen(start);
}

static bool parses_to(MlirReader *reader, const char *literal, MlirAttribute attribute) {
  MlirAttribute parsed =
      mlirAttributeParseGet(reader->context, mlirStringRefCreateFromCString(literal));
  return parsed.ptr && mlirAttributeEqual(parsed, attribute);
}

static bool is_access(const char *name) {
  return strncmp(name, "affine.", strlen("affine.")) == 0 &&
         (strstr(name, "load") || strstr(name, "store"));
}

// Failing the text, the attribute will do where no division can have been simplified.
AffineCodes mlir_affine_codes(MlirReader *reader, MlirOp *op, MlirAttribute attribute) {
  const char *start = mlir_place_of(reader, op->handle);
  if (start && *start != '"' && is_access(op->name))
    return parse_subscripts(reader, strchr(start, '['), mlirAffineMapAttrGetValue(attribute));
  Survey found = {.divides = !start && reader->may_divide};
  if (start)
    survey(reader, start, end_of_heading(reader, op->handle, start), &found);
  for (uint32_t i = 0; i < found.literals.count; i++) {
    uint32_t next = (op->maps_read + i) % found.literals.count;
    if (parses_to(reader, found.literals.items[next], attribute)) {
      op->maps_read = next + 1;
      return parse_literal(reader, found.literals.items[next]);
    }
  }
  if (found.divides)
    mlir_unsupported(reader, "%s whose map is not found in the file's text", op->name);
  return parse_literal(reader, mlir_attribute_text(reader, attribute));
}

bool mlir_may_divide(const char *bytes, size_t size) {
  for (const char *at = bytes; at < bytes + size; at += MAX(1, word_length(at)))
    if (is_division(at))
      return true;
  return false;
}
