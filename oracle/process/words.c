#include "oracle/process/words.h"

#include "oracle/process/command.h"
#include "oracle/support/text.h"

#include <ctype.h>

static const char OPERATORS[] = "|<>;&\n";

static bool ends_word(char next) { return isblank((unsigned char)next) || strchr(OPERATORS, next); }

// Sets `*expands` if a shell would make something else of the word.
static const char *take_word(Arena *arena, const char **rest, bool *expands) {
  Text word;
  FILE *out = text_begin(&word);
  const char *at = *rest;
  char quote = 0;
  for (; *at && (quote || !ends_word(*at)); at++) {
    if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])))) {
      fputc(*++at, out);
    } else if (*at == quote || (!quote && (*at == '"' || *at == '\''))) {
      quote = (char)(quote ? 0 : *at);
    } else {
      *expands |= quote != '\'' && strchr(quote ? "$`" : "$`()#", *at);
      fputc(*at, out);
    }
  }
  *expands |= quote != 0;
  *rest = at;
  return text_finish(&word, arena);
}

const char *shell_token(Arena *arena, const char **rest, bool *is_operator) {
  const char *at = *rest += strspn(*rest, " \t");
  size_t descriptor = isdigit((unsigned char)*at) && at[1] == '>';
  size_t length = strspn(at + descriptor, OPERATORS);
  *is_operator = length != 0;
  if (!*is_operator)
    return *at ? take_word(arena, rest, &(bool){false}) : NULL;
  *rest = at + descriptor + length;
  return arena_text(arena, at, descriptor + length);
}

Strings shell_words(Arena *arena, const char *command) {
  Strings words = {0};
  bool expands = false;
  while (*(command += strspn(command, " \t"))) {
    if (strchr(OPERATORS, *command))
      return (Strings){0};
    LIST_PUSH(arena, words, take_word(arena, &command, &expands));
  }
  return expands ? (Strings){0} : words;
}

static const char *shell_word(Arena *arena, const char *word) {
  for (const char *at = word; *at; at++)
    if (!isalnum((unsigned char)*at) && !strchr("-_=.,/:+", *at))
      return shell_quoted(arena, word);
  return *word ? word : "''";
}

const char *shell_command(Arena *arena, Strings words) {
  Text text;
  FILE *out = text_begin(&text);
  LIST_EACH (word, words)
    fprintf(out, "%s%s", word == words.items ? "" : " ", shell_word(arena, *word));
  return text_finish(&text, arena);
}

bool is_flag(const char *word, const char *name) {
  const char *bare = word + strspn(word, "-");
  return bare != word && strcspn(bare, "=") == strlen(name) &&
         strncmp(bare, name, strlen(name)) == 0;
}
