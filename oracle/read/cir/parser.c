// Tokens and aliases.
#include "oracle/read/cir/parser.h"

#include "oracle/support/limits.h"
#include "oracle/support/text.h"

#include <ctype.h>
#include <stdlib.h>

// Aliases of aliases can stand for exponentially much text.
enum { MOST_EXPANSIONS = 1 << 20, LONGEST_QUOTATION = 60 };

static bool is_name_character(char c) {
  return isalnum((unsigned char)c) || (c && strchr("_.$", c));
}

static const char *skip_space(const char *at) {
  for (at += strspn(at, " \t\r\n"); strncmp(at, "//", 2) == 0; at += strspn(at, " \t\r\n"))
    at += strcspn(at, "\n");
  return at;
}

static const char *word_end(const char *at) {
  bool is_number = isdigit((unsigned char)at[*at == '-']);
  at += *at && strchr("!#-", *at);
  while (is_name_character(*at) || (is_number && (*at == '+' || *at == '-')))
    at++;
  return at;
}

// The end of the line, or of the last line of the brackets that open in it.
static const char *definition_end(const char *at) {
  while (*(at += strcspn(at, "<([{\n/")) && *at != '\n' && *at != '/') {
    const char *close = mlir_closing_bracket(at);
    at = close ? close : at + 1;
  }
  return at;
}

// An alias is defined at the start of a line. Functions with no semantics are printed as they were
// read, so they need the definitions too.
static void find_aliases(MlirReader *reader, CirFile *file) {
  Text definitions;
  FILE *out = text_begin(&definitions);
  const char *text = reader->text + strspn(reader->text, "\xef\xbb\xbf");
  for (const char *at = skip_space(text); *at; at = skip_space(at + strcspn(at, "\n"))) {
    const char *name_end = word_end(at), *equals = skip_space(name_end);
    if ((*at != '!' && *at != '#') || *equals != '=')
      continue;
    const char *value = skip_space(equals + 1);
    map_put(reader->file_arena, &file->aliases, at, (size_t)(name_end - at), value);
    if (strncmp(value, "loc(", 4) != 0)
      fprintf(out, "%.*s\n", (int)(definition_end(value) - at), at);
  }
  reader->module->verbatim_prologue = text_finish(&definitions, reader->arena);
}

// Each function and call of the incubator has `extra_attrs`, and its visibility is no number.
static bool is_upstream(const char *text) {
  return !strstr(text, "extra_attrs") &&
         (strstr(text, "calling_conv = 0") || strstr(text, "global_visibility = 0") ||
          strstr(text, "inline_kind"));
}

CirFile *cir_file(MlirReader *reader) {
  if (!reader->dialect_data) {
    reader->dialect_data = ARENA_NEW(reader->file_arena, CirFile);
    find_aliases(reader, reader->dialect_data);
    ((CirFile *)reader->dialect_data)->is_upstream = is_upstream(reader->text);
  }
  return reader->dialect_data;
}

CirParser cir_parser(MlirReader *reader, const char *text) {
  cir_file(reader)->expansions = 0;
  return (CirParser){reader, text};
}

void cir_refuse(const CirParser *parser) {
  const char *at = skip_space(parser->at);
  size_t length = strcspn(at, "\r\n");
  mlir_unsupported(parser->reader, "the ClangIR type or attribute at `%.*s`",
                   (int)MIN(length, LONGEST_QUOTATION), at);
}

char cir_peek(CirParser *parser) {
  parser->at = skip_space(parser->at);
  return *parser->at;
}

bool cir_accept(CirParser *parser, const char *token) {
  size_t length = strlen(token);
  cir_peek(parser);
  if (strncmp(parser->at, token, length) != 0 ||
      (isalnum((unsigned char)token[length - 1]) && is_name_character(parser->at[length])))
    return false;
  parser->at += length;
  return true;
}

void cir_expect(CirParser *parser, const char *token) {
  if (!cir_accept(parser, token))
    cir_refuse(parser);
}

bool cir_next_item(CirParser *parser, uint32_t items_read, const char *close) {
  if (cir_accept(parser, close))
    return false;
  if (items_read)
    cir_expect(parser, ",");
  return true;
}

const char *cir_word(CirParser *parser) {
  cir_peek(parser);
  const char *start = parser->at;
  parser->at = word_end(start);
  if (parser->at == start)
    cir_refuse(parser);
  return arena_text(parser->reader->scratch, start, (size_t)(parser->at - start));
}

int64_t cir_integer(CirParser *parser) {
  CirParser start = *parser;
  Bits bits;
  if (!bits_parse(parser->reader->scratch, cir_word(parser), 64, &bits))
    cir_refuse(&start);
  return bits_to_int(bits);
}

// Reads what follows a backslash.
static char escaped(CirParser *parser) {
  const char *at = parser->at++;
  if (isxdigit((unsigned char)at[0]) && isxdigit((unsigned char)at[1])) {
    parser->at++;
    return (char)strtol((char[]){at[0], at[1], 0}, NULL, 16);
  }
  return (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
}

CirString cir_string(CirParser *parser) {
  cir_expect(parser, "\"");
  LIST(char) bytes = {0};
  for (char c; (c = *parser->at++) != '"';) {
    if (!c || (c == '\\' && !*parser->at))
      mlir_unsupported(parser->reader, "a string with no end");
    LIST_PUSH(parser->reader->scratch, bytes, (char)(c == '\\' ? escaped(parser) : c));
  }
  return (CirString){arena_text(parser->reader->arena, bytes.count ? bytes.items : "", bytes.count),
                     bytes.count};
}

void cir_skip(CirParser *parser) {
  cir_word(parser);
  const char *close = *parser->at == '<' ? mlir_closing_bracket(parser->at) : NULL;
  if (close)
    parser->at = close + 1;
}

bool cir_enter_alias(CirParser *parser, CirParser *definition) {
  CirFile *file = cir_file(parser->reader);
  cir_peek(parser);
  const char *end = word_end(parser->at);
  const char *text = map_get(&file->aliases, parser->at, (size_t)(end - parser->at));
  if (!text || *end == '<')
    return false;
  if (++file->expansions > MOST_EXPANSIONS)
    mlir_past_limit(parser->reader, "a type or attribute", MOST_EXPANSIONS, "aliases");
  parser->at = end;
  *definition = (CirParser){parser->reader, text, parser->depth};
  cir_descend(definition);
  return true;
}

void cir_descend(CirParser *parser) {
  if (++parser->depth > LIMIT_NESTING)
    mlir_past_limit(parser->reader, "a type or attribute", LIMIT_NESTING, "levels");
}
