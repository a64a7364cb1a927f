// Splits command lines into words as a shell does, and joins words again. Nothing is expanded.
#ifndef FOLDCHECK_PROCESS_WORDS_H
#define FOLDCHECK_PROCESS_WORDS_H

#include "oracle/check/check.h"

// Takes a word, which it unquotes, or an operator such as `|` or `2>&`. Returns NULL at the end.
const char *shell_token(Arena *arena, const char **rest, bool *is_operator);
// Returns no words unless the command is one program with literal arguments.
Strings shell_words(Arena *arena, const char *command);
// A command that a shell reads as just these words.
const char *shell_command(Arena *arena, Strings words);
// Whether the word is the flag, with one dash or two and perhaps a value.
bool is_flag(const char *word, const char *name);

#endif
