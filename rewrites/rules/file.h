// Files of rules or of semantics.
#ifndef FOLDCHECK_REWRITES_RULES_FILE_H
#define FOLDCHECK_REWRITES_RULES_FILE_H

#include "oracle/support/arena.h"

// Reads at most one byte past LIMIT_RULE_FILE_BYTES, which the lexer then refuses. On failure
// returns NULL and sets `*error`.
const char *rule_file_read(Arena *arena, const char *path, size_t *size, const char **error);

#endif
