// The typings at which a rule is meant to hold.
#ifndef FOLDCHECK_REWRITES_PROVE_TYPINGS_H
#define FOLDCHECK_REWRITES_PROVE_TYPINGS_H

#include "rewrites/rules/rule.h"

enum { MOST_DIMENSIONS = 6, NO_DIMENSION = MOST_DIMENSIONS };

// The typings that differ only in the widths of integers. Each free width is a dimension; all
// `index` types share one.
typedef struct {
  const Rule *rule;
  const Type **kinds;  // by type variable: its type, at some width
  uint32_t *dimension; // by type variable
  uint32_t dimensions;
} Family;
typedef LIST(Family) Families;

// By dimension.
typedef struct {
  uint32_t of[MOST_DIMENSIONS];
} Widths;

// Returns NULL, or why there are too many.
const char *rule_families(Arena *arena, const Rule *rule, Families *families);
// Whether some free type can only be a float, of which there are formats with no semantics here.
bool rule_needs_floats(const Rule *rule);
// Whether a variable's width is the family's to choose, in the families where it is an integer.
bool width_is_free(const Rule *rule, uint32_t variable);
bool rule_has_free_width(const Rule *rule);

// With plain integers for `index`, so that it can have any width.
Typing family_typing(Arena *arena, const Family *family, Widths widths);
// With `index` as real tools spell it; its width goes in `*index_width`, or 0 if there is none.
Typing family_real_typing(Arena *arena, const Family *family, Widths widths, uint32_t *index_width);
// Whether real tools have types of this width for the dimension.
bool family_takes(const Family *family, uint32_t dimension, uint32_t width);

typedef enum {
  TYPING_EXCLUDED, // by the rule's casts
  TYPING_INVALID,  // by the limits of an operation, such as a byte swap
  TYPING_FOREIGN,  // the rule has a meaning there, but its dialect lacks the types
  TYPING_REAL,
} TypingStatus;

TypingStatus family_status(const Family *family, Widths widths);

#endif
