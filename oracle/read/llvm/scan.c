#include "oracle/read/llvm/scan.h"

#include "oracle/support/limits.h"

#include <ctype.h>

typedef struct {
  Arena *arena;
  const char *text, *at, *end;
  uint32_t depth;
  bool in_parameters; // since `define`, and up to the parenthesis that closes the parameters
  bool named;         // the function's name has been seen
  Scan scan;
} Scanner;

static bool in_word(char letter) {
  return isalnum((unsigned char)letter) || letter == '_' || letter == '.' || letter == '$' ||
         letter == '-';
}

static void skip_past(Scanner *scanner, char closer) {
  const char *found = memchr(scanner->at, closer, (size_t)(scanner->end - scanner->at));
  scanner->at = found ? found + 1 : scanner->end;
}

static char next_symbol(const Scanner *scanner) {
  const char *at = scanner->at;
  while (at < scanner->end && isspace((unsigned char)*at))
    at++;
  return at < scanner->end ? *at : (char)0;
}

static void note_number(Scanner *scanner, char sigil, uint32_t number) {
  char next = next_symbol(scanner);
  if (scanner->depth != 1 || !scanner->scan.definitions.count)
    return;
  Definition *definition = &LIST_LAST(scanner->scan.definitions);
  if (sigil == '%' && scanner->in_parameters && (next == ',' || next == ')'))
    LIST_PUSH(scanner->arena, definition->numbers[LOCAL_PARAMETER], number);
  else if (sigil == '%' && next == '=')
    LIST_PUSH(scanner->arena, definition->numbers[LOCAL_RESULT], number);
  else if (!sigil && next == ':')
    LIST_PUSH(scanner->arena, definition->numbers[LOCAL_BLOCK], number);
}

static void scan_word(Scanner *scanner, char sigil) {
  const char *start = scanner->at;
  uint32_t number = 0;
  bool is_number = true;
  for (; scanner->at < scanner->end && in_word(*scanner->at); scanner->at++) {
    is_number &= isdigit((unsigned char)*scanner->at) != 0;
    number = 10 * number + (uint32_t)(*scanner->at - '0');
  }
  size_t length = (size_t)(scanner->at - start);
  if (is_number && length) {
    note_number(scanner, sigil, number);
  } else if (!sigil && !scanner->depth && length == strlen("define") &&
             memcmp(start, "define", length) == 0) {
    LIST_PUSH(scanner->arena, scanner->scan.definitions,
              (Definition){(size_t)(start - scanner->text)});
    scanner->in_parameters = true;
    scanner->named = false;
  }
}

static void scan_symbol(Scanner *scanner, char symbol) {
  switch (symbol) {
  case ';':
  case '"':
    skip_past(scanner, symbol == ';' ? '\n' : '"');
    break;
  case '@':
  case '%':
  case '!':
  case '#':
    scanner->named |= symbol == '@';
    scan_word(scanner, symbol);
    break;
  case '(':
  case '[':
  case '{':
  case '<':
    scanner->scan.too_deep = ++scanner->depth > LIMIT_NESTING;
    break;
  case ')':
  case ']':
  case '}':
  case '>':
    scanner->depth -= scanner->depth > 0;
    scanner->in_parameters &= scanner->depth || !scanner->named;
    break;
  default:
    break;
  }
}

Scan scan_llvm_text(Arena *arena, const char *text, size_t size) {
  Scanner scanner = {.arena = arena, .text = text, .at = text, .end = text + size};
  while (scanner.at < scanner.end && !scanner.scan.too_deep) {
    if (in_word(*scanner.at))
      scan_word(&scanner, 0);
    else
      scan_symbol(&scanner, *scanner.at++);
  }
  return scanner.scan;
}
