// An index of a module as LLVM prints it, from which the part that one function needs is cut as
// text. Parsing the whole module after every pass would take far longer.
#ifndef FOLDCHECK_CLI_STEPS_LISTING_H
#define FOLDCHECK_CLI_STEPS_LISTING_H

#include "oracle/check/check.h"

// A global, a function, a type, a group of attributes or a node of metadata, with its line feed.
typedef struct {
  const char *start, *end;
  const char *name; // of a global or a function, as the reader spells it
} Entity;
typedef LIST(const Entity *) Entities;

typedef struct {
  const char *layout, *triple; // their lines; may be empty
  Entities all;                // but those two, in order
  Map symbols, types;
  Entities groups, nodes; // by number
  Entities named_nodes;
} Listing;

// Lines that are no IR, such as a tool's warnings, are left out. The text must last.
Listing *listing_of(Arena *arena, const char *start, const char *end);
const char *listing_text(Arena *arena, const Listing *listing);

bool entity_is_definition(const Entity *entity);
// Whether no other module can name it.
bool entity_is_local(const Entity *entity);
// NULL unless a function of that name has a body.
const Entity *listing_definition(const Listing *listing, const char *name);
// The functions with bodies that this one names, once for each time. It may be NULL.
Strings listing_callees(Arena *arena, const Listing *listing, const Entity *function);
// Adds the functions that call this one. Returns false if it is named in any other way.
bool listing_callers(Arena *arena, const Listing *listing, const char *name, Strings *callers);

// For slice.c. Each of these returns the end of what starts at `at`.
const char *skip_string(const char *at, const char *end);
// A word, or a name after its sigil.
const char *skip_name(const char *at, const char *end);
// The symbol whose name, after the @, is this text; or NULL.
const Entity *listing_symbol(Arena *arena, const Listing *listing, const char *start,
                             const char *end);

#endif
