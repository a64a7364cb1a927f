// The tokens of a rule file, and the one routine that reports a fault in it.
#ifndef FOLDCHECK_REWRITES_RULES_LEXER_H
#define FOLDCHECK_REWRITES_RULES_LEXER_H

#include "oracle/support/list.h"

#include <setjmp.h>
#include <stdbool.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_SYMBOL } TokenKind;

typedef struct {
  TokenKind kind;
  const char *text; // a word includes its dots
  uint32_t offset, line;
} Token;

typedef struct {
  Arena *arena;
  const char *file, *text;
  uint32_t size;
  uint32_t position, line; // just past `token`
  uint32_t last_end;       // of the token before
  Token token;
  const char *error;
  jmp_buf on_error;
} Lexer;

// Reads the first token. The caller has filled in the first four members and `on_error`.
void lexer_start(Lexer *lexer);
// Returns the current token and reads the next.
Token lexer_take(Lexer *lexer);
// Reads what follows the current token as a rule's name, which may hold `-` and `/`.
Token lexer_take_rule_name(Lexer *lexer);
static inline bool lexer_at(const Lexer *lexer, const char *text) {
  return strcmp(lexer->token.text, text) == 0;
}
bool lexer_accept(Lexer *lexer, const char *text);
void lexer_expect(Lexer *lexer, const char *text);

// These set `error` and jump to `on_error`.
__attribute__((format(printf, 3, 4))) _Noreturn void lexer_fail(Lexer *lexer, uint32_t offset,
                                                                const char *format, ...);
_Noreturn void lexer_fail_expected(Lexer *lexer, const char *wanted);

#endif
