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

// Calls `parse` at the first token after any `version`. Returns NULL, or the fault that it met.
const char *lexer_run(Arena *arena, const char *file, const char *text, size_t size,
                      void (*parse)(Lexer *lexer, void *context), void *context);
// Takes the text after the current token, up to a character of `ends` that is outside brackets and
// strings. That character is then the current token. The text is trimmed, and on one line.
Token lexer_take_raw(Lexer *lexer, const char *ends);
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
