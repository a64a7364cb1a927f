#include "cli/lit/features.h"

#include "cli/lit/opt_flags.h"
#include "oracle/support/limits.h"
#include "oracle/support/text.h"

#include <ctype.h>
#include <regex.h>

// lit names a target by its folder in LLVM. opt does not list its targets, but warns of a triple
// that it lacks.
static void add_targets(Arena *arena, Strings *features, const char *program, const char *text) {
  static const Binding targets[] = {{"aarch64", "aarch64"},
                                    {"amdgpu", "amdgcn-amd-amdhsa"},
                                    {"arm", "arm"},
                                    {"avr", "avr"},
                                    {"bpf", "bpf"},
                                    {"hexagon", "hexagon"},
                                    {"loongarch", "loongarch64"},
                                    {"mips", "mips"},
                                    {"nvptx", "nvptx64"},
                                    {"powerpc", "powerpc64"},
                                    {"riscv", "riscv64"},
                                    {"sparc", "sparc"},
                                    {"systemz", "s390x"},
                                    {"webassembly", "wasm32"},
                                    {"x86", "x86_64"}};
  for (size_t i = 0; i < COUNT_OF(targets); i++) {
    const char *feature = arena_format(arena, "%s-registered-target", targets[i].name);
    if (strstr(text, feature) &&
        !*program_answer(arena, program,
                         arena_format(arena, "-disable-output -mtriple=%s 2>&1", targets[i].value)))
      LIST_PUSH(arena, *features, feature);
  }
}

Strings features_of_program(Arena *arena, const char *program, const char *text) {
  static const char target[] = "Default target: ";
  Strings features = {0};
  LIST_PUSH(arena, features, "true");
  LIST_PUSH(arena, features, "shell");
  LIST_PUSH(arena, features, "system-linux");
  const char *version = program ? program_answer(arena, program, "--version") : "";
  if (strstr(version, "with assertions"))
    LIST_PUSH(arena, features, "asserts");
  const char *triple = strstr(version, target);
  if (triple) {
    triple += strlen(target);
    LIST_PUSH(arena, features, "default_triple");
    LIST_PUSH(arena, features, "native");
    LIST_PUSH(arena, features,
              arena_format(arena, "target=%.*s", (int)strcspn(triple, "\n"), triple));
  }
  if (program)
    add_targets(arena, &features, program, text);
  return features;
}

// lit's BooleanExpression: `!`, `&&`, `||`, parentheses, and names with `{{regex}}` in them.
typedef struct {
  Arena *arena;
  const char *rest;
  Strings features;
  uint32_t depth;
  bool is_malformed;
} Expression;

static bool takes(Expression *expression, const char *token) {
  expression->rest += strspn(expression->rest, " \t");
  bool starts = strncmp(expression->rest, token, strlen(token)) == 0;
  expression->rest += starts ? strlen(token) : 0;
  return starts;
}

static const char *take_pattern(Expression *expression) {
  Text text;
  FILE *out = text_begin(&text);
  const char *at = expression->rest;
  for (;;) {
    const char *end = strncmp(at, "{{", 2) == 0 ? strstr(at, "}}") : NULL;
    if (end) {
      fprintf(out, "(%.*s)", (int)(end - at - 2), at + 2);
      at = end + 2;
    } else if (isalnum((unsigned char)*at) || (*at && strchr("-+=._", *at))) {
      fprintf(out, "[%c]", *at++);
    } else {
      break;
    }
  }
  expression->is_malformed |= at == expression->rest;
  expression->rest = at;
  return arena_format(expression->arena, "^%s$", text_finish(&text, expression->arena));
}

static bool has_feature(Expression *expression) {
  regex_t pattern;
  if (regcomp(&pattern, take_pattern(expression), REG_EXTENDED | REG_NOSUB) != 0)
    return expression->is_malformed = true;
  bool found = false;
  LIST_EACH (feature, expression->features)
    found |= regexec(&pattern, *feature, 0, NULL, 0) == 0;
  regfree(&pattern);
  return found;
}

static bool disjunction(Expression *expression);

static bool operand(Expression *expression) {
  bool is_negated = false;
  while (takes(expression, "!"))
    is_negated = !is_negated;
  if (!takes(expression, "("))
    return has_feature(expression) != is_negated;
  if (++expression->depth > LIMIT_NESTING)
    return expression->is_malformed = true;
  bool value = disjunction(expression);
  expression->is_malformed |= !takes(expression, ")");
  return value != is_negated;
}

static bool disjunction(Expression *expression) {
  bool any = false;
  do {
    bool all = operand(expression);
    while (takes(expression, "&&"))
      all &= operand(expression);
    any |= all;
  } while (takes(expression, "||"));
  return any;
}

// One that is malformed counts as `wanted`.
static bool evaluates_to(Arena *arena, const char *text, Strings features, bool wanted) {
  Expression expression = {arena, text, features};
  return disjunction(&expression) == wanted || expression.is_malformed || *expression.rest;
}

const char *script_obstacle(Arena *arena, const Script *script, Strings features) {
  LIST_EACH (text, script->required)
    if (evaluates_to(arena, *text, features, false))
      return arena_format(arena, "`REQUIRES: %s` is not known to be met", *text);
  LIST_EACH (text, script->unsupported)
    if (evaluates_to(arena, *text, features, true))
      return arena_format(arena, "`UNSUPPORTED: %s` applies", *text);
  LIST_EACH (text, script->expected_to_fail)
    if (evaluates_to(arena, *text, features, true))
      return arena_format(arena, "`XFAIL: %s` applies", *text);
  return NULL;
}

// Takes `%{ ... %}`, and returns what is inside; or NULL.
static const char *take_branch(Arena *arena, const char **rest) {
  const char *start = *rest + strspn(*rest, " \t");
  uint32_t depth = 0;
  for (const char *at = start; *at && strncmp(start, "%{", 2) == 0; at++) {
    depth += strncmp(at, "%{", 2) == 0;
    if (strncmp(at, "%}", 2) == 0 && !--depth) {
      *rest = at + 2;
      return arena_text(arena, start + 2, (size_t)(at - start - 2));
    }
  }
  return NULL;
}

const char *without_conditionals(Arena *arena, const char *line, Strings features) {
  for (const char *start; (start = strstr(line, "%if "));) {
    const char *rest = strstr(start, "%{");
    if (!rest)
      break;
    const char *condition = arena_text(arena, start + 4, (size_t)(rest - start - 4));
    const char *chosen = take_branch(arena, &rest);
    const char *other = "";
    if (strncmp(rest + strspn(rest, " \t"), "%else", 5) == 0) {
      rest += strspn(rest, " \t") + 5;
      other = take_branch(arena, &rest);
    }
    if (!chosen || !other)
      break;
    line = arena_format(arena, "%.*s%s%s", (int)(start - line), line,
                        evaluates_to(arena, condition, features, true) ? chosen : other, rest);
  }
  return line;
}
