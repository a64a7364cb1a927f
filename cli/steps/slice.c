#include "cli/steps/slice.h"

#include "oracle/support/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef enum { REACH_OWN, REACH_GLOBALS, REACH_SURROUNDINGS, REACH_OPEN, REACH_CLOSED } Reach;

typedef struct {
  Arena scratch;
  const Listing *listing;
  const Entity *subject;
  Reach reach;
  const Map *bodies;
  Map numbers; // from each entity that is wanted to its new number
  Entities wanted;
  uint32_t groups, nodes;
  bool has_local; // a function or a variable
  FILE *out;
} Slicer;

static bool is_word(const char *start, const char *end, const char *word) {
  return (size_t)(end - start) == strlen(word) && memcmp(start, word, strlen(word)) == 0;
}

static bool is_any(const char *start, const char *end, const char *const *words) {
  while (*words && !is_word(start, end, *words))
    words++;
  return *words != NULL;
}

// Returns its new number, which `counter` gives if it is not NULL.
static uint32_t want(Slicer *slicer, const Entity *entity, uint32_t *counter) {
  uint32_t *number = map_get(&slicer->numbers, (const void *)&entity, sizeof(void *));
  if (number)
    return *number;
  number = ARENA_NEW(&slicer->scratch, uint32_t);
  *number = counter ? (*counter)++ : 0;
  map_put(&slicer->scratch, &slicer->numbers, (const void *)&entity, sizeof(void *), number);
  LIST_PUSH(&slicer->scratch, slicer->wanted, entity);
  return *number;
}

static void copy(const Slicer *slicer, const char *start, const char *end) {
  fwrite_unlocked(start, 1, (size_t)(end - start), slicer->out);
}

static bool is_constant(const Entity *entity) {
  for (const char *at = skip_name(entity->start + 1, entity->end), *next;
       *entity->start == '@' && at < entity->end; at = next + 1) {
    next = skip_name(at, entity->end);
    if (is_word(at, next, "constant") || is_word(at, next, "global"))
      return *at == 'c';
  }
  return false;
}

// A local function is renamed, or once it is only declared it could pass for the C library's.
static void copy_symbol(Slicer *slicer, const char *start, const char *end) {
  const Entity *symbol = listing_symbol(&slicer->scratch, slicer->listing, start + 1, end);
  bool is_function = symbol && entity_is_definition(symbol);
  Reach least = is_function                       ? REACH_OPEN
                : symbol && *symbol->start == '@' ? REACH_GLOBALS
                                                  : REACH_SURROUNDINGS;
  if (symbol && slicer->reach >= least)
    want(slicer, symbol, NULL);
  int quotes = start[1] == '"';
  if (slicer->reach == REACH_OPEN && symbol == slicer->subject)
    fputs("@" SLICE_SUBJECT, slicer->out);
  else if (slicer->reach == REACH_OPEN && symbol &&
           ((is_function && entity_is_local(symbol)) || strcmp(symbol->name, SLICE_SUBJECT) == 0))
    fprintf(slicer->out, "@\"local.%.*s\"", (int)(end - start) - 1 - 2 * quotes,
            start + 1 + quotes);
  else
    copy(slicer, start, end);
}

static void copy_number(Slicer *slicer, const char *start, const char *end) {
  bool is_group = *start == '#';
  const Entities *list = is_group ? &slicer->listing->groups : &slicer->listing->nodes;
  unsigned long number = strtoul(start + 1, NULL, 10);
  if (number < list->count && list->items[number])
    fprintf(slicer->out, "%c%u", *start,
            want(slicer, list->items[number], is_group ? &slicer->groups : &slicer->nodes));
  else
    fprintf(slicer->out, "%cmissing%.*s", *start, (int)(end - start), start);
}

// Returns the end of the word, or of `comdat($name)`. A comma before that goes too.
static const char *skip_comdat(const char *at, const char *end) {
  at += end - at > 2 && at[0] == ',' && at[1] == ' ' ? 2 : 0;
  const char *next = skip_name(at, end);
  if (!is_word(at, next, "comdat"))
    return NULL;
  return next + 2 < end && *next == '(' ? skip_name(next + 2, end) + 1 : next;
}

// Copies a token, and returns its end.
static const char *copy_token(Slicer *slicer, const char *at, const char *end) {
  bool has_sigil = *at == '@' || *at == '%' || *at == '!' || *at == '#';
  const char *next = skip_name(at + has_sigil, end);
  if (*at == ';') {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return line_end ? line_end : end;
  }
  if (*at == '@') {
    copy_symbol(slicer, at, next);
  } else if ((*at == '!' || *at == '#') && isdigit((unsigned char)at[1])) {
    copy_number(slicer, at, next);
  } else {
    const Entity *type =
        *at == '%' ? map_get(&slicer->listing->types, at + 1, (size_t)(next - at - 1)) : NULL;
    if (type)
      want(slicer, type, NULL);
    next += next == at;
    copy(slicer, at, next);
  }
  return next;
}

// How the heading of a global or a function differs in the slice.
static bool drops_word(const Slicer *slicer, const Entity *entity, bool declares, const char *start,
                       const char *end) {
  static const char *const addresses[] = {"dso_local", "local_unnamed_addr", "unnamed_addr", NULL};
  static const char *const locals[] = {"internal", "private", NULL};
  static const char *const of_definitions[] = {
      "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", NULL};
  if (slicer->reach < REACH_OPEN)
    return is_any(start, end, addresses);
  return slicer->reach == REACH_OPEN && ((is_any(start, end, locals) && !is_constant(entity)) ||
                                         (declares && is_any(start, end, of_definitions)));
}

// Copies up to the end of the first line, and returns that place.
static const char *copy_heading(Slicer *slicer, const Entity *entity, bool declares) {
  static const char *const not_declared[] = {"section", "partition", "align",       "gc",
                                             "prefix",  "prologue",  "personality", NULL};
  const char *at = entity->start;
  const char *end = memchr(at, '\n', (size_t)(entity->end - at));
  end = end ? end : entity->end;
  if (declares) {
    fputs("declare", slicer->out);
    at += strlen("define");
  }
  int depth = 0;
  for (bool is_named = false; at < end;) {
    const char *next = skip_name(at, end);
    const char *past_comdat = skip_comdat(at, end);
    if (declares && is_named && !depth &&
        (*at == '{' || *at == '!' || is_any(at, next, not_declared)))
      break;
    depth += (*at == '(') - (*at == ')');
    is_named |= *at == '@';
    if (past_comdat)
      at = past_comdat;
    else if (!depth && drops_word(slicer, entity, declares, at, next))
      at = next + 1;
    else
      at = copy_token(slicer, at, end);
  }
  return end;
}

static void copy_entity(Slicer *slicer, const Entity *entity) {
  bool declares = slicer->reach == REACH_OPEN && entity != slicer->subject &&
                  entity_is_definition(entity) && !map_get_name(slicer->bodies, entity->name);
  slicer->has_local |= entity->name && entity_is_local(entity) && !is_constant(entity);
  const char *at = entity->name ? copy_heading(slicer, entity, declares) : entity->start;
  if (declares)
    fputc('\n', slicer->out);
  while (!declares && at < entity->end)
    at = copy_token(slicer, at, entity->end);
}

// The parser wants a type defined before its size is asked for, so types come first.
static const char *cut(Arena *arena, Slicer *slicer) {
  Text types, rest, whole;
  text_begin(&types);
  text_begin(&rest);
  want(slicer, slicer->subject, NULL);
  for (uint32_t done = 0, named = 0; done < slicer->wanted.count; done++) {
    const Entity *entity = slicer->wanted.items[done];
    slicer->out = *entity->start == '%' ? types.stream : rest.stream;
    copy_entity(slicer, entity);
    if (done + 1 == slicer->wanted.count && slicer->reach >= REACH_OPEN &&
        named < slicer->listing->named_nodes.count)
      want(slicer, slicer->listing->named_nodes.items[named++], NULL);
  }
  FILE *out = text_begin(&whole);
  if (slicer->reach > REACH_OWN)
    fprintf(out, "%s%s", slicer->listing->layout, slicer->listing->triple);
  fputs(text_finish(&types, &slicer->scratch), out);
  fputs(text_finish(&rest, &slicer->scratch), out);
  arena_free(&slicer->scratch);
  return text_finish(&whole, arena);
}

const char *slice_own(Arena *arena, const Listing *listing, const Entity *function) {
  return cut(arena, &(Slicer){.listing = listing, function, REACH_OWN});
}

const char *slice_with_globals(Arena *arena, const Listing *listing, const Entity *function) {
  return cut(arena, &(Slicer){.listing = listing, function, REACH_GLOBALS});
}

const char *slice_with_surroundings(Arena *arena, const Listing *listing, const Entity *function) {
  return cut(arena, &(Slicer){.listing = listing, function, REACH_SURROUNDINGS});
}

const char *slice_open(Arena *arena, const Listing *listing, const Entity *function,
                       const Map *bodies) {
  return cut(arena, &(Slicer){.listing = listing, function, REACH_OPEN, bodies});
}

const char *slice_closed(Arena *arena, const Listing *listing, const Entity *function) {
  Slicer slicer = {.listing = listing, function, REACH_CLOSED};
  const char *text = cut(arena, &slicer);
  return slicer.has_local ? NULL : text;
}
