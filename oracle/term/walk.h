// Traversing and copying terms. Nothing here recurses, so depth is no limit.
#ifndef FOLDCHECK_TERM_WALK_H
#define FOLDCHECK_TERM_WALK_H

#include "oracle/term/term.h"

// A table from terms of one store to pointers. A zeroed TermMap is empty.
typedef struct {
  struct TermMapEntry *entries;
  uint32_t count, capacity;
} TermMap;

// Returns NULL for a term that is absent.
void *term_map_get(const TermMap *map, Term term);
void term_map_put(Arena *arena, TermMap *map, Term term, const void *value);

// Returns `visit`'s result for `root`, which must not be NULL. `visit` is called once for each
// subterm that `results` lacks, after its arguments are there, and what it returns is added.
typedef const void *(*TermVisitor)(void *context, Term term);
void *term_fold(Arena *arena, TermMap *results, Term root, TermVisitor visit, void *context);

// Every subterm once, arguments before their users.
TermList term_subterms(Arena *arena, Term root);
// The variables that have one of the VariableKind bits, oldest first.
TermList term_variables(Arena *arena, Term root, uint32_t kinds);

// Replaces the terms that `replacements` maps, and adds every other subterm's image to it.
Term term_substitute(Arena *arena, TermMap *replacements, Term root);

// The same, but quicker, when it maps only variables that have one of the VariableKind bits.
Term term_substitute_variables(Arena *arena, TermMap *replacements, uint32_t kinds, Term root);

// The distinct operands of a tree of TERM_AND or TERM_OR; just `root` if that is something else.
TermList term_operands(Arena *arena, TermOperator op, Term root);
// Oldest first.
void term_list_sort(TermList *list);

// For debugging: a line for each subterm.
void term_dump(FILE *out, Term root);

#endif
