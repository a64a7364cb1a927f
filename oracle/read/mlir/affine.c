// MLIR's parser simplifies affine maps, sometimes wrongly, so they are read from the file's text.
// That text has passed MLIR's parser, and is not checked again.
#include "oracle/dialects/affine/basis.h"
#include "oracle/read/mlir/parts.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
  MlirReader *reader;
  Instr *instr;
  const char *at;
  MlirPieces names; // of the dimensions, then the symbols
} MapParser;

static void emit(MapParser *parser, int64_t code) {
  LIST_PUSH(parser->reader->arena, parser->instr->immediates, code);
}

static const char *after_spaces(const char *at) {
  for (;;) {
    at += strspn(at, " \t\r\n");
    if (strncmp(at, "//", 2) != 0)
      return at;
    at = strchrnul(at, '\n');
  }
}

static size_t word_length(const char *at) {
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || (at[length] && strchr("_$.", at[length])))
    length++;
  return length;
}

static bool accept(MapParser *parser, const char *token) {
  const char *at = after_spaces(parser->at);
  size_t length = strlen(token);
  if (strncmp(at, token, length) != 0 || (word_length(token) && word_length(at) != length))
    return false;
  parser->at = at + length;
  return true;
}

static void parse_sum(MapParser *parser);

static void parse_operand(MapParser *parser) {
  if (accept(parser, "(")) {
    parse_sum(parser);
    accept(parser, ")");
    return;
  }
  if (accept(parser, "-")) {
    emit(parser, AFFINE_CONSTANT);
    emit(parser, 0);
    parse_operand(parser);
    emit(parser, AFFINE_SUBTRACT);
    return;
  }
  for (uint32_t i = 0; i < parser->names.count; i++)
    if (accept(parser, parser->names.items[i])) {
      emit(parser, AFFINE_OPERAND);
      emit(parser, i);
      return;
    }
  const char *digits = after_spaces(parser->at);
  if (!isdigit((unsigned char)*digits))
    mlir_unsupported(parser->reader, "an affine map whose text is not understood");
  char *end;
  emit(parser, AFFINE_CONSTANT);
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

static void parse_names(MapParser *parser, const char *open, const char *close) {
  if (!accept(parser, open))
    return;
  while (!accept(parser, close)) {
    const char *name = after_spaces(parser->at);
    if (!word_length(name))
      mlir_unsupported(parser->reader, "an affine map whose text is not understood");
    LIST_PUSH(parser->reader->scratch, parser->names,
              arena_text(parser->reader->scratch, name, word_length(name)));
    parser->at = name + word_length(name);
    accept(parser, ",");
  }
}

// What follows the `=` of the line `#name = ...`, or NULL.
static const char *alias_definition(MlirReader *reader, const char *use) {
  if (!reader->aliases.count)
    LIST_EACH (line, reader->lines) {
      const char *name = *line + strspn(*line, " \t");
      const char *equals = *name == '#' ? after_spaces(name + 1 + word_length(name + 1)) : "";
      if (*equals == '=')
        map_put(reader->file_arena, &reader->aliases, name, 1 + word_length(name + 1), equals + 1);
    }
  return map_get(&reader->aliases, use, 1 + word_length(use + 1));
}

// The map follows the name in custom form, and `map =` in generic form.
static const char *map_text(MlirReader *reader, const MlirOp *op) {
  const char *source = mlir_source_of(reader, mlirOperationGetLocation(op->handle));
  if (!source || strncmp(source + (*source == '"'), op->name, strlen(op->name)) != 0)
    return NULL;
  MapParser parser = {.at = source + strlen(op->name)};
  if (*source == '"') {
    parser.at = strchr(source, '{') + 1;
    if (!accept(&parser, "map") || !accept(&parser, "="))
      return NULL;
  }
  const char *text = after_spaces(parser.at);
  return *text == '#' ? alias_definition(reader, text) : text;
}

static void read_map(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (affine_has_basis(instr->op))
    return;
  mlir_take(op, "map");
  MapParser parser = {reader, instr, map_text(reader, op)};
  if (!parser.at || !accept(&parser, "affine_map") || !accept(&parser, "<"))
    mlir_unsupported(reader, "%s whose map is not found in the file's text", op->name);
  parse_names(&parser, "(", ")");
  emit(&parser, parser.names.count);
  parse_names(&parser, "[", "]");
  accept(&parser, "->");
  accept(&parser, "(");
  do
    parse_sum(&parser);
  while (accept(&parser, ","));
  if (!accept(&parser, ")") || !accept(&parser, ">"))
    mlir_unsupported(reader, "an affine map whose text is not understood");
}

static const MlirAttributeRow attributes[] = {
    {"static_basis", ROLE_IMMEDIATES}, {"disjoint", ROLE_FLAG, FLAG_DISJOINT}, {0}};

const MlirDialectReader affine_reader = {"affine", .hides_properties = true, .instr = read_map,
                                         .attributes = attributes};
