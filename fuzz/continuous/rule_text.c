// The harness of the rule parser, whose inputs are text, and its mutator, which works on tokens.
#include "fuzz/continuous/inputs.h"
#include "oracle/ir/verify.h"
#include "oracle/report/report.h"
#include "oracle/support/text.h"
#include "rewrites/rules/engine.h"

#include <ctype.h>

enum { LONGEST_TEXT = 400, TOKEN_ATTEMPTS = 12 };

static const char *rule_text(Arena *arena, const Rule *rule) {
  Text text;
  rule_print(text_begin(&text), rule);
  return text_finish(&text, arena);
}

static const char *test_printing(Arena *arena, const Rule *rule) {
  const char *text = rule_text(arena, rule);
  Rules again = {0};
  const char *error = NULL;
  if (!rules_parse(arena, "printed", text, strlen(text), &again, &error))
    return arena_format(arena, "a printed rule does not parse:\n%s%s\n", text, error);
  const char *second = rule_text(arena, again.items[0]);
  return strcmp(text, second) == 0
             ? NULL
             : arena_format(arena, "a printed rule parses as another:\n%s%s", text, second);
}

// However wrong a rule is, what it makes must be well formed.
static const char *test_firing(Arena *arena, const Rule *rule, Decisions *decisions) {
  const Module *program = rule_source_program(arena, rule, decisions);
  if (!program)
    return NULL;
  Module *rewritten = module_copy(arena, program);
  RewriteOutcome outcome = rules_apply(&rule, 1, rewritten, &(bool){false});
  const char *fault = outcome.changed && !outcome.crash ? module_verify(arena, rewritten) : NULL;
  return fault ? arena_format(arena, "a rule makes invalid IR: %s\n%s%s", fault,
                              rule_text(arena, rule), module_text(arena, program))
               : NULL;
}

const char *test_rule_parser(Arena *arena, const Harness *harness, Input input) {
  (void)harness;
  Rules rules = {0};
  const char *report = NULL;
  if (!rules_parse(arena, "input", input.size ? (const char *)input.bytes : "", input.size, &rules,
                   &report))
    return report && strstr(report, "input") ? NULL : "an error does not name its file\n";
  Decisions decisions = decisions_from_seed(input_hash(input), 0);
  for (uint32_t i = 0; i < rules.count && !report; i++) {
    report = test_printing(arena, rules.items[i]);
    report = report ? report : test_firing(arena, rules.items[i], &decisions);
  }
  return report;
}

static Input text_input(const char *text) { return (Input){(const uint8_t *)text, strlen(text)}; }

static Input decide_builtin_rule(Arena *arena, Decisions *decisions) {
  const Rewrite *rewrite = DECIDE_ITEM(decisions, *builtin_rewrites());
  return rewrite->rule ? text_input(rule_text(arena, rewrite->rule))
                       : decide_builtin_rule(arena, decisions);
}

static bool is_in_word(uint8_t letter) { return isalnum(letter) || letter == '_' || letter == '.'; }

// A word or a sign; or, if `whole`, that and any brackets that follow it.
static Input decide_token(Input text, bool whole, Decisions *decisions) {
  if (!text.size)
    return text;
  const uint8_t *start = text.bytes + decide_below(decisions, (uint32_t)text.size);
  const uint8_t *end = start + 1;
  const uint8_t *last = text.bytes + text.size;
  while (start > text.bytes && is_in_word(*start) && is_in_word(start[-1]))
    start--;
  while (end < last && is_in_word(*start) && is_in_word(*end))
    end++;
  for (int depth = 0; whole && end < last && (depth > 0 || *end == '('); end++)
    depth += (*end == '(') - (*end == ')');
  return (Input){start, (size_t)(end - start)};
}

typedef enum { TOKEN_OPERATION, TOKEN_VALUE, TOKEN_SIGN } TokenClass;

static TokenClass token_class(Input token) {
  if (!token.size || !is_in_word(token.bytes[0]))
    return TOKEN_SIGN;
  return memchr(token.bytes, '.', token.size) && token.bytes[token.size - 1] != ')'
             ? TOKEN_OPERATION
             : TOKEN_VALUE;
}

static Input decide_replacement(Arena *arena, Input old, Input donor, Decisions *decisions) {
  static const char *const pieces[] = {
      "poison", "undef", "width", "true",  "1.5", "0x80", "-",  ": i8", ": T",  "[1]", "\n  if ",
      " && ",   " || ",  "!",     "<nsw>", "{",   "}",    "\n", "#",    "t = ", ",",   "=>"};
  switch (decide_below(decisions, 10)) {
  case 0:
    return (Input){0};
  case 1:
    return (Input){ARENA_COPY(arena, &(uint8_t){(uint8_t)decide_bytes(decisions, 1)}, 1), 1};
  case 2:
  case 3:
    return text_input(DECIDE_PICK(decisions, pieces));
  default:
    break;
  }
  if (token_class(old) == TOKEN_OPERATION && decide_chance(decisions, 30))
    return text_input(op_at(decide_below(decisions, op_count()))->name);
  Input token = decide_token(donor, true, decisions);
  for (uint32_t i = 0; i < TOKEN_ATTEMPTS && token_class(token) != token_class(old); i++)
    token = decide_token(donor, token_class(old) == TOKEN_VALUE, decisions);
  return token;
}

static void append(Arena *arena, Bytes *bytes, const uint8_t *more, size_t size) {
  for (size_t i = 0; i < size; i++)
    LIST_PUSH(arena, *bytes, more[i]);
}

Bytes mutate_rule_text(Arena *arena, Input input, Input donor, Decisions *decisions) {
  if (!input.size || input.size > LONGEST_TEXT || decide_chance(decisions, 10))
    input = decide_builtin_rule(arena, decisions);
  if (!donor.size || decide_chance(decisions, 30))
    donor = decide_chance(decisions, 50) ? input : decide_builtin_rule(arena, decisions);
  Input old = decide_token(input, decide_chance(decisions, 50), decisions);
  Input fresh = decide_replacement(arena, old, donor, decisions);
  size_t end = (size_t)(old.bytes - input.bytes) + old.size;
  Bytes text = {0};
  append(arena, &text, input.bytes, decide_chance(decisions, 15) ? end : end - old.size);
  append(arena, &text, fresh.bytes, fresh.size);
  append(arena, &text, input.bytes + end, input.size - end);
  return text;
}
