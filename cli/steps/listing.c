#include "cli/steps/listing.h"

#include "oracle/check/strings.h"
#include "oracle/support/text.h"

#include <ctype.h>
#include <stdlib.h>

static bool opens(const char *at, const char *end, const char *word) {
  return (size_t)(end - at) >= strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

static const char *past(const char *at, const char *end, const char *closer) {
  const char *found = memmem(at, (size_t)(end - at), closer, strlen(closer));
  return found ? found + strlen(closer) : end;
}

// A quote within a string is spelled \22.
const char *skip_string(const char *at, const char *end) { return past(at + 1, end, "\""); }

const char *skip_name(const char *at, const char *end) {
  if (at < end && *at == '"')
    return skip_string(at, end);
  while (at < end && (isalnum((unsigned char)*at) || *at == '_' || *at == '.' || *at == '$' ||
                      *at == '-' || *at == '\\'))
    at++;
  return at;
}

static const char *unquoted(Arena *arena, const char *start, const char *end) {
  bool is_quoted = end - start >= 2 && *start == '"';
  char *name = arena_text(arena, start + is_quoted, (size_t)(end - start) - (is_quoted ? 2 : 0));
  char *to = name;
  for (const char *from = name; *from; from++)
    if (*from == '\\' && isxdigit((unsigned char)from[1]) && from[2]) {
      *to++ = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
      from += 2;
    } else {
      from += from[0] == '\\' && from[1] == '\\';
      *to++ = *from;
    }
  *to = '\0';
  return name;
}

const Entity *listing_symbol(Arena *arena, const Listing *listing, const char *start,
                             const char *end) {
  return *start == '"' ? map_get_name(&listing->symbols, unquoted(arena, start, end))
                       : map_get(&listing->symbols, start, (size_t)(end - start));
}

// Returns the place after the next @ that is in no string, or `end`.
static const char *next_symbol(const char *at, const char *end) {
  while (at < end && *at != '@')
    at = *at == '"' ? skip_string(at, end) : at + 1;
  return at + (at < end);
}

static void add_symbol(Arena *arena, Listing *listing, Entity *entity) {
  const char *name = next_symbol(entity->start, entity->end);
  entity->name = unquoted(arena, name, skip_name(name, entity->end));
  map_put_name(arena, &listing->symbols, entity->name, entity);
}

// LLVM prints them in order, from 0. Returns false for any other.
static bool add_numbered(Arena *arena, Entities *list, const char *digits, const Entity *entity) {
  enum { WIDEST_GAP = 1 << 16 };
  unsigned long number = strtoul(digits, NULL, 10);
  if (number < list->count || number > list->count + WIDEST_GAP)
    return false;
  while (list->count < number)
    LIST_PUSH(arena, *list, NULL);
  LIST_PUSH(arena, *list, entity);
  return true;
}

// Returns false if it is no IR.
static bool add_entity(Arena *arena, Listing *listing, Entity *entity) {
  const char *at = entity->start;
  const char *end = entity->end;
  if (*at == '!' && isdigit((unsigned char)at[1]))
    return add_numbered(arena, &listing->nodes, at + 1, entity);
  if (opens(at, end, "attributes #"))
    return add_numbered(arena, &listing->groups, at + strlen("attributes #"), entity);
  if (*at == '@' || opens(at, end, "define ") || opens(at, end, "declare "))
    add_symbol(arena, listing, entity);
  else if (*at == '%')
    map_put(arena, &listing->types, at + 1, (size_t)(skip_name(at + 1, end) - at - 1), entity);
  else if (*at == '!' && !opens(at, end, "!llvm.ident") && !opens(at, end, "!llvm.dbg"))
    LIST_PUSH(arena, listing->named_nodes, entity);
  else
    return *at == '$' || opens(at, end, "module asm ");
  return true;
}

Listing *listing_of(Arena *arena, const char *start, const char *end) {
  Listing *listing = ARENA_COPY(arena, (&(Listing){"", ""}), 1);
  for (const char *at = start, *next; at < end; at = next) {
    next = past(at, end, opens(at, end, "define ") ? "\n}\n" : "\n");
    if (opens(at, next, "target ")) {
      *(opens(at, next, "target triple") ? &listing->triple : &listing->layout) =
          arena_text(arena, at, (size_t)(next - at));
    } else if (*at != '\n' && *at != ';') {
      Entity *entity = ARENA_COPY(arena, (&(Entity){at, next}), 1);
      if (add_entity(arena, listing, entity))
        LIST_PUSH(arena, listing->all, entity);
    }
  }
  return listing;
}

const char *listing_text(Arena *arena, const Listing *listing) {
  Text text;
  FILE *out = text_begin(&text);
  fprintf(out, "%s%s", listing->layout, listing->triple);
  LIST_EACH (entity, listing->all)
    fwrite((*entity)->start, 1, (size_t)((*entity)->end - (*entity)->start), out);
  return text_finish(&text, arena);
}

bool entity_is_definition(const Entity *entity) {
  return opens(entity->start, entity->end, "define ");
}

bool entity_is_local(const Entity *entity) {
  const char *at = entity->start;
  at = *at == '@' ? skip_name(at + 1, entity->end) + strlen(" = ") : at + strlen("define ");
  return at < entity->end &&
         (opens(at, entity->end, "internal ") || opens(at, entity->end, "private "));
}

const Entity *listing_definition(const Listing *listing, const char *name) {
  const Entity *entity = map_get_name(&listing->symbols, name);
  return entity && entity_is_definition(entity) ? entity : NULL;
}

Strings listing_callees(Arena *arena, const Listing *listing, const Entity *function) {
  Strings names = {0};
  if (!function)
    return names;
  const char *end = function->end;
  for (const char *at = function->start, *name; (name = next_symbol(at, end)) < end;) {
    at = skip_name(name, end);
    const Entity *callee = listing_symbol(arena, listing, name, at);
    if (callee && callee != function && entity_is_definition(callee))
      LIST_PUSH(arena, names, callee->name);
  }
  return names;
}

bool listing_callers(Arena *arena, const Listing *listing, const char *name, Strings *callers) {
  const Entity *callee = map_get_name(&listing->symbols, name);
  LIST_EACH (each, listing->all) {
    const Entity *user = *each;
    for (const char *at = user->start, *start;
         callee && (start = next_symbol(at, user->end)) < user->end;) {
      at = skip_name(start, user->end);
      if (listing_symbol(arena, listing, start, at) != callee)
        continue;
      if (!entity_is_definition(user) || *at != '(')
        return false;
      if (!strings_contain(callers, user->name))
        LIST_PUSH(arena, *callers, user->name);
    }
  }
  return true;
}
