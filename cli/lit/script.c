// The syntax is that of LLVM's Testing Infrastructure Guide.
#include "cli/lit/script.h"

#include "cli/options.h"
#include "oracle/support/text.h"

#include <ctype.h>

enum { LONGEST_COMMAND = 100000 };

typedef enum {
  KEY_RUN,
  KEY_DEFINE,
  KEY_REDEFINE,
  KEY_REQUIRES,
  KEY_UNSUPPORTED,
  KEY_XFAIL,
  KEY_END,
  KEY_COUNT
} Keyword;
static const char *const keywords[] = {
    "RUN:", "DEFINE:", "REDEFINE:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "END."};

typedef struct {
  Arena *arena;
  Script script;
  Bindings substitutions;      // the newest first, which is the order in which they apply
  const char *open[KEY_COUNT]; // what a backslash has left to be continued
} Parser;

static const char *trimmed(Arena *arena, const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start))
    start++;
  while (end > start && isspace((unsigned char)end[-1]))
    end--;
  return arena_text(arena, start, (size_t)(end - start));
}

static const char *substituted(Arena *arena, const char *text, const Binding *substitution) {
  if (!strstr(text, substitution->name))
    return text;
  Text result;
  FILE *out = text_begin(&result);
  for (const char *at; ftell(out) <= LONGEST_COMMAND && (at = strstr(text, substitution->name));
       text = at + strlen(substitution->name))
    fprintf(out, "%.*s%s", (int)(at - text), text, substitution->value);
  fputs(text, out);
  return text_finish(&result, arena);
}

static void add_run(Parser *parser, const char *line) {
  LIST_EACH (substitution, parser->substitutions)
    line = substituted(parser->arena, line, substitution);
  LIST_PUSH(parser->arena, parser->script.runs, line);
}

static void define(Parser *parser, Keyword keyword, const char *body) {
  const char *equals = strchr(body, '=');
  if (!equals || strncmp(body, "%{", 2) != 0) {
    parser->script.error =
        arena_format(parser->arena, "`%s %s` is malformed", keywords[keyword], body);
    return;
  }
  Binding defined = {trimmed(parser->arena, body, equals),
                     trimmed(parser->arena, equals + 1, strchr(equals, '\0'))};
  LIST_EACH (substitution, parser->substitutions)
    if (strcmp(substitution->name, defined.name) == 0) {
      *substitution = defined;
      return;
    }
  LIST_INSERT(parser->arena, parser->substitutions, 0, defined);
}

static void add_expressions(Arena *arena, Strings *list, const char *body) {
  Strings parts = comma_separated(arena, body);
  LIST_EACH (part, parts) {
    const char *expression = trimmed(arena, *part, strchr(*part, '\0'));
    if (*expression)
      LIST_PUSH(arena, *list, expression);
  }
}

// The space that starts a continued line is kept.
static void take_directive(Parser *parser, Keyword keyword, const char *rest) {
  Arena *arena = parser->arena;
  const char *open = parser->open[keyword] ? parser->open[keyword] : "";
  bool defines = keyword == KEY_DEFINE || keyword == KEY_REDEFINE;
  const char *joined = arena_format(arena, "%s%s%s", open, defines ? " " : "", rest);
  const char *body = trimmed(arena, joined, strchr(joined, '\0'));
  size_t length = strlen(body);
  Script *script = &parser->script;
  parser->open[keyword] = NULL;
  if (length > LONGEST_COMMAND)
    script->error =
        arena_format(arena, "a directive is past the limit of %d bytes", LONGEST_COMMAND);
  else if (length && body[length - 1] == '\\')
    parser->open[keyword] = arena_text(arena, body, length - 1);
  else if (keyword == KEY_RUN)
    add_run(parser, body);
  else if (defines)
    define(parser, keyword, body);
  else
    add_expressions(arena,
                    keyword == KEY_REQUIRES ? &script->required
                    : keyword == KEY_XFAIL  ? &script->expected_to_fail
                                            : &script->unsupported,
                    body);
}

// The first keyword of a line counts, wherever it stands. Returns what follows it, or NULL.
static const char *find_keyword(const char *line, const char *end, Keyword *found) {
  for (const char *at = line; at < end; at++)
    for (*found = 0; isupper((unsigned char)*at) && *found < KEY_COUNT; ++*found)
      if (strncmp(at, keywords[*found], strlen(keywords[*found])) == 0)
        return at + strlen(keywords[*found]);
  return NULL;
}

Script script_of(Arena *arena, const char *text) {
  Parser parser = {arena};
  for (const char *line = text, *end; *line && !parser.script.error; line = end + (*end != '\0')) {
    end = strchrnul(line, '\n');
    Keyword keyword;
    const char *rest = find_keyword(line, end, &keyword);
    if (rest && keyword != KEY_END)
      take_directive(&parser, keyword, arena_text(arena, rest, (size_t)(end - rest)));
    else if (rest && !*trimmed(arena, rest, end))
      break;
  }
  for (Keyword keyword = 0; keyword < KEY_COUNT; keyword++)
    if (parser.open[keyword])
      parser.script.error =
          arena_format(arena, "its last `%s` line ends in a backslash", keywords[keyword]);
  return parser.script;
}
