#include "rewrites/rules/lexer.h"

#include "oracle/support/text.h"
#include "rewrites/rules/rule.h"

#include <ctype.h>

enum { LIMIT_TOKEN_BYTES = 5000, SHOWN_AROUND_CARET = 100 };

// A file with no `version` line is of version 1, in every release.
#define LANGUAGE_VERSION "1"

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }
static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

static bool starts_new_line(const Lexer *lexer, uint32_t at) {
  return lexer->text[at] == '\n' || (lexer->text[at] == '\r' && lexer->text[at + 1] != '\n');
}

// The caret's line repeats the tabs of the source line, so that it lines up at any tab width.
static void print_excerpt(FILE *out, const Lexer *lexer, uint32_t line_start, uint32_t offset) {
  const char *text = lexer->text;
  uint32_t first = offset - MIN(offset - line_start, SHOWN_AROUND_CARET);
  while (first < offset && continues_character(text[first]))
    first++;
  for (uint32_t at = first; at < lexer->size && !ends_line(text[at]); at++) {
    if (at > offset + SHOWN_AROUND_CARET && !continues_character(text[at]))
      break;
    fputc(iscntrl((unsigned char)text[at]) && text[at] != '\t' ? '?' : text[at], out);
  }
  fputc('\n', out);
  for (uint32_t at = first; at < offset; at++)
    if (!continues_character(text[at]))
      fputc(text[at] == '\t' ? '\t' : ' ', out);
  fputc('^', out);
}

void lexer_fail(Lexer *lexer, uint32_t offset, const char *format, ...) {
  uint32_t line = 1, column = 1, line_start = 0;
  for (uint32_t at = 0; at < offset; at++) {
    column += !continues_character(lexer->text[at]);
    if (starts_new_line(lexer, at)) {
      line++;
      column = 1;
      line_start = at + 1;
    }
  }
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%s:%u:%u: error: ", lexer->file, line, column);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(out, format, arguments);
  va_end(arguments);
  fputc('\n', out);
  print_excerpt(out, lexer, line_start, offset);
  lexer->error = text_finish(&text, lexer->arena);
  longjmp(lexer->on_error, 1);
}

void lexer_fail_expected(Lexer *lexer, const char *wanted) {
  if (lexer->token.kind == TOKEN_END || lexer_at(lexer, "rule"))
    lexer_fail(lexer, lexer->last_end, "expected %s before the end of the rule", wanted);
  lexer_fail(lexer, lexer->token.offset, "expected %s, not '%s'", wanted, lexer->token.text);
}

static void skip_blanks(Lexer *lexer) {
  for (bool in_comment = false; lexer->position < lexer->size; lexer->position++) {
    char byte = lexer->text[lexer->position];
    in_comment = (in_comment || byte == '#') && !ends_line(byte);
    if (!in_comment && !isspace((unsigned char)byte))
      return;
    lexer->line += starts_new_line(lexer, lexer->position);
  }
}

static size_t word_length(const char *text, const char *also) {
  size_t length = 0;
  while (text[length] && (isalnum((unsigned char)text[length]) || strchr(also, text[length])))
    length++;
  return length;
}

static size_t number_length(const char *text) {
  static const char digits[] = "0123456789";
  if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x' && isxdigit((unsigned char)text[2]))
    return 2 + strspn(text + 2, "0123456789abcdefABCDEF");
  size_t length = strspn(text, digits);
  if (text[length] != '.')
    return length;
  length += 1 + strspn(text + length + 1, digits);
  if (tolower((unsigned char)text[length]) != 'e')
    return length;
  size_t exponent = length + 1 + (text[length + 1] == '-' || text[length + 1] == '+');
  return isdigit((unsigned char)text[exponent]) ? exponent + strspn(text + exponent, digits)
                                                : length;
}

static size_t symbol_length(const char *text) {
  static const char *const pairs[] = {"=>", "==", "!=", "&&", "||", "<<", ">>", "<=", ">="};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    if (strncmp(text, pairs[i], 2) == 0)
      return 2;
  return ispunct((unsigned char)*text) != 0;
}

static void read_token(Lexer *lexer, TokenKind kind, size_t length) {
  if (length > LIMIT_TOKEN_BYTES)
    lexer_fail(lexer, lexer->position, "this is longer than the limit of %d characters",
               LIMIT_TOKEN_BYTES);
  const char *text = arena_text(lexer->arena, lexer->text + lexer->position, length);
  lexer->token = (Token){kind, text, lexer->position, lexer->line};
  lexer->position += (uint32_t)length;
}

Token lexer_take(Lexer *lexer) {
  Token taken = lexer->token;
  lexer->last_end = lexer->position;
  skip_blanks(lexer);
  const char *text = lexer->text + lexer->position;
  if (lexer->position == lexer->size) {
    read_token(lexer, TOKEN_END, 0);
  } else if (isdigit((unsigned char)*text)) {
    if (number_length(text) < word_length(text, "_."))
      lexer_fail(lexer, lexer->position, "this is not a number");
    read_token(lexer, TOKEN_NUMBER, number_length(text));
  } else if (word_length(text, "_")) {
    read_token(lexer, TOKEN_WORD, word_length(text, "_."));
  } else if (strncmp(text, "->", 2) == 0) {
    lexer_fail(lexer, lexer->position, "write '=>' between the source and the target");
  } else if (symbol_length(text)) {
    read_token(lexer, TOKEN_SYMBOL, symbol_length(text));
  } else {
    lexer_fail(lexer, lexer->position, "unexpected byte 0x%02X: outside comments, rules are ASCII",
               (unsigned char)*text);
  }
  return taken;
}

Token lexer_take_rule_name(Lexer *lexer) {
  skip_blanks(lexer);
  size_t length = word_length(lexer->text + lexer->position, "_.-+/");
  if (!length)
    lexer_fail(lexer, lexer->position, "expected the rule's name");
  read_token(lexer, TOKEN_WORD, length);
  return lexer_take(lexer);
}

// A bracket closes any bracket: the text is MLIR's to parse.
static uint32_t raw_end(Lexer *lexer, const char *ends) {
  const char *text = lexer->text;
  bool in_string = false;
  for (uint32_t at = lexer->position, depth = 0; text[at] && !ends_line(text[at]); at++) {
    if (!depth && !in_string && strchr(ends, text[at]))
      return at;
    in_string ^= text[at] == '"' && text[at - 1] != '\\';
    if (!in_string && strchr("<([{", text[at]))
      depth++;
    else if (!in_string && depth && strchr(">)]}", text[at]) && text[at - 1] != '-')
      depth--;
  }
  lexer_fail(lexer, lexer->token.offset, "what starts here has no closing '%c' on its line", *ends);
}

Token lexer_take_raw(Lexer *lexer, const char *ends) {
  uint32_t end = raw_end(lexer, ends), last = end;
  lexer->position += (uint32_t)strspn(lexer->text + lexer->position, " \t");
  while (last > lexer->position && isblank((unsigned char)lexer->text[last - 1]))
    last--;
  read_token(lexer, TOKEN_WORD, last - lexer->position);
  return lexer_take(lexer);
}

static void check_version(Lexer *lexer) {
  if (lexer->token.kind != TOKEN_NUMBER)
    lexer_fail_expected(lexer, "the number of a version");
  Token version = lexer_take(lexer);
  if (strcmp(version.text, LANGUAGE_VERSION) != 0)
    lexer_fail(lexer, version.offset, "this foldcheck reads version %s of the rule language",
               LANGUAGE_VERSION);
}

static void start(Lexer *lexer) {
  if (strncmp(lexer->text, byte_order_mark, strlen(byte_order_mark)) == 0) {
    lexer->text += strlen(byte_order_mark);
    lexer->size -= (uint32_t)strlen(byte_order_mark);
  }
  if (strncmp(lexer->text, "\xFF\xFE", 2) == 0 || strncmp(lexer->text, "\xFE\xFF", 2) == 0)
    lexer_fail(lexer, 0, "the file is in UTF-16; save it as UTF-8");
  lexer->line = 1;
  lexer_take(lexer);
  if (lexer_accept(lexer, "version"))
    check_version(lexer);
}

const char *lexer_run(Arena *arena, const char *file, const char *text, size_t size,
                      void (*parse)(Lexer *lexer, void *context), void *context) {
  if (size > LIMIT_RULE_FILE_BYTES)
    return arena_format(arena, "%s: error: the file is larger than the limit of %d MiB", file,
                        LIMIT_RULE_FILE_BYTES >> 20);
  Lexer *lexer = ARENA_NEW(arena, Lexer);
  *lexer = (Lexer){arena, arena_string(arena, file), arena_text(arena, text, size), (uint32_t)size};
  if (setjmp(lexer->on_error))
    return lexer->error;
  start(lexer);
  parse(lexer, context);
  return NULL;
}

bool lexer_accept(Lexer *lexer, const char *text) {
  if (!lexer_at(lexer, text))
    return false;
  lexer_take(lexer);
  return true;
}

void lexer_expect(Lexer *lexer, const char *text) {
  if (!lexer_accept(lexer, text))
    lexer_fail_expected(lexer, arena_format(lexer->arena, "'%s'", text));
}
