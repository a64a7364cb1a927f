// A sketch is a module of LLVM IR with choices in it. It follows a line `--- TITLE`, and its first
// function is the subject.
//
//   $(a|b)          a or b; either may be empty, or hold more choices
//   $1(a|b)         the same, but all choices with one digit take the same turn
//   $name           what a line `$name := a|b` gives, chosen afresh at each use
//   $Name           the same, chosen once for the program
//
// That line is looked for in the sketch, then above the first sketch of its file, and then in
// shared.sketch. A declaration or global of that file is added to each module that names it.
#include "fuzz/generate/sketches/sketches.h"

#include "oracle/support/text.h"
#include "rewrites/embedded.h"

#include <assert.h>
#include <ctype.h>

#define EACH_FILE(FILE)                                                                            \
  FILE(numbers) FILE(vectors) FILE(control) FILE(memory) FILE(loops) FILE(calls)
#define EMBED_SKETCHES(name)                                                                       \
  EMBED(sketches_##name, "fuzz/generate/sketches/" #name ".sketch")                                \
  extern const char sketches_##name[];
EMBED_SKETCHES(shared)
EACH_FILE(EMBED_SKETCHES)

#define FILE_ROW(name) sketches_##name,
static const char *const files[] = {EACH_FILE(FILE_ROW)};
static const char TITLE[] = "\n--- ", DEFINES[] = " := ";

typedef struct {
  const char *start, *end;
} Span;

typedef struct {
  Arena *arena;
  Decisions *decisions;
  Span scopes[3];
  Map chosen;         // from a Name to its text
  uint32_t turns[10]; // one more than that of each digit, or 0
  LIST(char) text;
} Expansion;

static const char *find(Span span, const char *part) {
  return memmem(span.start, (size_t)(span.end - span.start), part, strlen(part));
}

static Span line_at(const char *start) { return (Span){start, strchrnul(start, '\n')}; }

static Span up_to_title(const char *start) {
  const char *title = strstr(start, TITLE);
  return (Span){start, title ? title : strchr(start, '\0')};
}

// The bar or the closing bracket that ends the alternative, or else the end of the span.
static const char *alternative_end(Span span) {
  const char *at = span.start;
  for (int depth = 0; at < span.end && (depth || (*at != '|' && *at != ')')); at++)
    depth += (*at == '(') - (*at == ')');
  return at;
}

static void expand(Expansion *expansion, Span span);

// Returns the end of the last alternative. `*turn` is as in Expansion.turns.
static const char *choose(Expansion *expansion, Span span, uint32_t *turn) {
  LIST(Span) alternatives = {0};
  do {
    LIST_PUSH(expansion->arena, alternatives, (Span){span.start, alternative_end(span)});
    span.start = LIST_LAST(alternatives).end + 1;
  } while (span.start <= span.end && span.start[-1] == '|');
  if (!*turn)
    *turn = 1 + decide_below(expansion->decisions, alternatives.count);
  assert(*turn <= alternatives.count);
  expand(expansion, alternatives.items[*turn - 1]);
  return LIST_LAST(alternatives).end;
}

static void append(Expansion *expansion, const char *text) {
  for (; *text; text++)
    LIST_PUSH(expansion->arena, expansion->text, *text);
}

static const char *text_since(const Expansion *expansion, uint32_t start) {
  return arena_text(expansion->arena, expansion->text.items + start, expansion->text.count - start);
}

static void expand_name(Expansion *expansion, const char *name) {
  const char *chosen = map_get_name(&expansion->chosen, name);
  if (chosen) {
    append(expansion, chosen);
    return;
  }
  const char *head = arena_format(expansion->arena, "\n$%s%s", name, DEFINES);
  const char *rule = NULL;
  for (size_t i = 0; !rule && i < COUNT_OF(expansion->scopes); i++)
    rule = find(expansion->scopes[i], head);
  assert(rule);
  uint32_t start = expansion->text.count;
  choose(expansion, line_at(rule + strlen(head)), &(uint32_t){0});
  if (isupper((unsigned char)*name))
    map_put_name(expansion->arena, &expansion->chosen, name, text_since(expansion, start));
}

static void expand(Expansion *expansion, Span span) {
  for (const char *at = span.start; at < span.end;) {
    if (*at != '$') {
      LIST_PUSH(expansion->arena, expansion->text, *at++);
    } else if (*++at == '(') {
      at = choose(expansion, (Span){at + 1, span.end}, &(uint32_t){0}) + 1;
    } else if (isdigit((unsigned char)*at)) {
      at = choose(expansion, (Span){at + 2, span.end}, &expansion->turns[*at - '0']) + 1;
    } else {
      const char *name = at;
      while (isalpha((unsigned char)*at))
        at++;
      expand_name(expansion, arena_text(expansion->arena, name, (size_t)(at - name)));
    }
  }
}

static void expand_line(Expansion *expansion, Span line) {
  expand(expansion, line);
  append(expansion, "\n");
}

// The symbol is the line's first; of `@keep.$T`, only `@keep.` is looked for.
static bool is_wanted(Arena *arena, Span line, const char *module) {
  const char *symbol = *line.start == '@' || *line.start == 'd' ? find(line, "@") : NULL;
  size_t length = symbol ? strcspn(symbol, "( $") : 0;
  return symbol && strstr(module, arena_text(arena, symbol, length));
}

// Returns how many sketches there are, and sets the scopes if `number` is less.
static uint32_t find_sketch(uint32_t number, Span *scopes) {
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(files); i++)
    for (const char *at = files[i]; (at = strstr(at, TITLE)); at++)
      if (count++ == number) {
        scopes[0] = up_to_title(at + strlen(TITLE));
        scopes[1] = up_to_title(files[i]);
        scopes[2] = up_to_title(sketches_shared);
      }
  return count;
}

uint32_t sketch_count(void) { return find_sketch(UINT32_MAX, NULL); }

const char *sketch_text(Arena *arena, uint32_t number, Decisions *decisions) {
  Expansion expansion = {arena, decisions};
  find_sketch(number, expansion.scopes);
  append(&expansion, "; ");
  Span own = expansion.scopes[0], shared = expansion.scopes[2];
  for (Span line = line_at(own.start); line.start < own.end; line = line_at(line.end + 1))
    if (!find(line, DEFINES))
      expand_line(&expansion, line);
  const char *module = text_since(&expansion, 0);
  for (Span line = line_at(shared.start); line.start < shared.end; line = line_at(line.end + 1))
    if (is_wanted(arena, line, module))
      expand_line(&expansion, line);
  return text_since(&expansion, 0);
}
