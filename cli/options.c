#include "cli/options.h"

#include "oracle/process/system.h"
#include "oracle/support/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

// Each is named for the type of its member of Options.
typedef enum {
  KIND_BOOL,
  KIND_ON,
  KIND_OFF,
  KIND_TEXT,
  KIND_U32,
  KIND_U64,
  KIND_SECONDS,
  KIND_SHARE,
  KIND_VERDICTS,
  KIND_TEXTS,   // it takes all the words up to the next option
  KIND_REPEATED // it takes one word each time
} Kind;

typedef struct {
  const char *name;
  const char *placeholder; // NULL if it takes no value
  Kind kind;
  size_t offset;
  const char *help;
  const char *initial;
  uint64_t least, most; // of a whole number
} Option;

#define AT(member) offsetof(Options, member)

static const Option table[] = {
    {"with", "CMD", KIND_TEXT, AT(with), "a shell command that reads IR and writes IR"},
    {"rules", "LIST", KIND_TEXT, AT(rules),
     "built-in rewrites, files of rules or patterns, or `all`"},
    {"include", "DIR", KIND_REPEATED, AT(include),
     "or -I: where a .td or .pdll file's includes are"},
    {"bindings", "FILE", KIND_TEXT, AT(bindings), "what the C++ in patterns means"},
    {"baseline", "CMD", KIND_TEXT, AT(baseline), "report only what this command gets right"},
    {"lit", NULL, KIND_BOOL, AT(lit), "take the commands from each file's RUN lines"},
    {"each-pass", NULL, KIND_BOOL, AT(each_pass),
     "give a verdict on each pass that changes a function"},
    {"cache", "DIR", KIND_TEXT, AT(cache), "keep verdicts there between runs"},
    {"llvm", "PATH", KIND_TEXT, AT(llvm), "the libLLVM that reads LLVM IR; else that of CMD"},
    {"lower", "CMD", KIND_TEXT, AT(lower), "give unknown operations the meaning of this lowering"},
    {"semantics", "FILE", KIND_TEXT, AT(semantics), "definitions of a dialect's operations"},
    {"function", "NAME", KIND_TEXT, AT(function), "take this function alone"},
    {"dialect", "LIST", KIND_TEXT, AT(dialect), "what to generate; else told by CMD or the rules"},
    {"ops", "LIST", KIND_TEXT, AT(ops), "generate only these operations"},
    {"from", "FILE...", KIND_TEXTS, AT(from), "mutate the functions of these files or folders"},
    {"vary-passes", NULL, KIND_BOOL, AT(vary_passes), "vary the order of CMD's passes"},
    {"stats", NULL, KIND_BOOL, AT(stats),
     "end with what each strategy made, changed, kept and found"},
    {"time", "S", KIND_SECONDS, AT(time), "stop after this many seconds"},
    {"count", "N", KIND_U64, AT(count), "stop after this many programs", NULL, 1, INT64_MAX},
    {"seed", "N", KIND_U64, AT(seed), "decides the programs", "0", 0, UINT64_MAX},
    {"out", "DIR", KIND_TEXT, AT(out), "where to keep findings", "findings"},
    {"keep", "DIR", KIND_TEXT, AT(keep), "also write it there as a finding, with a report"},
    {"known", "LIST", KIND_TEXT, AT(known), "faults to pass over, such as folders of findings"},
    {"corpus", "DIR", KIND_TEXT, AT(corpus), "start from these programs, and add to them"},
    {"shard", "I/N", KIND_TEXT, AT(shard), "be the Ith of N runs that share a campaign", "1/1"},
    {"emit", "FORM", KIND_TEXT, AT(emit), "print each rule for another tool: cpp or alive2"},
    {"smt", "DIR", KIND_TEXT, AT(smt), "write each query there as SMT-LIB"},
    {"undef-inputs", NULL, KIND_ON, AT(undef_inputs), "LLVM arguments may be undef"},
    {"no-undef-inputs", NULL, KIND_OFF, AT(undef_inputs), "they may not; the default for fuzz"},
    {"index-bits", "N", KIND_U32, AT(index_bits), "the width of MLIR's index", NULL, 1, 64},
    {"loop-bound", "N", KIND_U32, AT(loop_bound), "trips of a loop to check", NULL, 1, 10000},
    {"timeout", "S", KIND_SECONDS, AT(timeout), "solver time for one function or rule", "10"},
    {"only-z3", NULL, KIND_BOOL, AT(only_z3), "send each pair straight to Z3, with no shortcut"},
    {"tool-timeout", "S", KIND_SECONDS, AT(tool_timeout), "when CMD counts as hung", "5"},
    {"memory", "MB", KIND_U32, AT(memory), "for one job, and for CMD", "2048", 16, 1 << 24},
    {"jobs", "N", KIND_U32, AT(jobs), "cores to use; all by default", NULL, 1, 1000},
    {"fail-on", "LIST", KIND_VERDICTS, AT(fail_on), "the only verdicts that fail the run"},
    {"min-decided", "SHARE", KIND_SHARE, AT(min_decided), "fail if less is decided: 0.9 or 90%"},
    {"junit", "FILE", KIND_TEXT, AT(junit), "write the verdicts there as JUnit XML too"},
    {"json", NULL, KIND_BOOL, AT(json), "print one JSON object a line"},
    {"help", NULL, KIND_BOOL, AT(help), "show this text"},
};

static bool is_accepted(const Option *option, const char *accepted) {
  bool goes_with_rules = option->offset == AT(include) || option->offset == AT(bindings);
  const char *name = goes_with_rules && strstr(accepted, "rules") ? "rules" : option->name;
  size_t length = strlen(name);
  for (const char *at = accepted; (at = strstr(at, name)); at += length)
    if ((at == accepted || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
      return true;
  return option->offset == AT(help);
}

// A script may give every command the same limits, which one that does little keeps anyway.
static bool is_limit(const Option *option) {
  return option->offset == AT(jobs) || option->offset == AT(timeout) ||
         option->offset == AT(memory);
}

static const char *store_number(Arena *arena, const Option *option, const char *value,
                                void *member) {
  char *end;
  errno = 0;
  unsigned long long number = strtoull(value, &end, 10);
  if (!isdigit((unsigned char)*value) || *end || errno || number < option->least ||
      number > option->most)
    return arena_format(arena, "--%s takes a whole number from %llu to %llu, not '%s'",
                        option->name, (unsigned long long)option->least,
                        (unsigned long long)option->most, value);
  if (option->kind == KIND_U32)
    *(uint32_t *)member = (uint32_t)number;
  else
    *(uint64_t *)member = number;
  return NULL;
}

static const char *store_seconds(Arena *arena, const Option *option, const char *value,
                                 double *seconds) {
  char *end;
  *seconds = strtod(value, &end);
  if (!*end && *seconds > 0 && *seconds <= 1e9)
    return NULL;
  return arena_format(arena, "--%s takes a positive number of seconds, not '%s'", option->name,
                      value);
}

static const char *store_share(Arena *arena, const Option *option, const char *value,
                               double *share) {
  char *end;
  *share = strtod(value, &end);
  bool is_percentage = strcmp(end, "%") == 0;
  *share /= is_percentage ? 100 : 1;
  if (end != value && (is_percentage || !*end) && *share >= 0 && *share <= 1)
    return NULL;
  return arena_format(arena, "--%s takes a share such as 0.9 or 90%%, not '%s'", option->name,
                      value);
}

Strings comma_separated(Arena *arena, const char *list) {
  Strings items = {0};
  char *rest = list ? arena_string(arena, list) : NULL;
  while (rest)
    LIST_PUSH(arena, items, strsep(&rest, ","));
  return items;
}

static const char *store_verdicts(Arena *arena, const char *value, uint32_t *verdicts) {
  Strings names = {0};
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    LIST_PUSH(arena, names, verdict_name(verdict));
  LIST_PUSH(arena, names, "disputed");
  Strings items = comma_separated(arena, value);
  LIST_EACH (item, items) {
    uint32_t verdict = 0;
    while (strcmp(names.items[verdict], *item) != 0)
      if (++verdict == names.count)
        return arena_format(arena, "'%s' is no verdict%s", *item,
                            suggestion(arena, *item, names.items, names.count, ""));
    *verdicts |= 1U << verdict;
  }
  return NULL;
}

static const char *store(Arena *arena, const Option *option, const char *value, Options *options) {
  void *member = (char *)options + option->offset;
  switch (option->kind) {
  case KIND_BOOL:
    *(bool *)member = true;
    return NULL;
  case KIND_ON:
  case KIND_OFF:
    *(Switch *)member = option->kind == KIND_ON ? SWITCH_ON : SWITCH_OFF;
    return NULL;
  case KIND_TEXT:
    *(const char **)member = value;
    return NULL;
  case KIND_TEXTS:
  case KIND_REPEATED:
    LIST_PUSH(arena, *(Strings *)member, value);
    return NULL;
  case KIND_VERDICTS:
    return store_verdicts(arena, value, member);
  case KIND_SHARE:
    return store_share(arena, option, value, member);
  case KIND_SECONDS:
    return store_seconds(arena, option, value, member);
  default:
    return store_number(arena, option, value, member);
  }
}

static const char *unknown_option(Arena *arena, const char *accepted, const char *name) {
  Strings names = {0};
  for (const Option *option = table; option < table + COUNT_OF(table); option++)
    if (is_accepted(option, accepted))
      LIST_PUSH(arena, names, option->name);
    else if (strcmp(option->name, name) == 0)
      return arena_format(arena, "this command does not take --%s", name);
  return arena_format(arena, "unknown option '%s'%s", name,
                      suggestion(arena, name, names.items, names.count, "--"));
}

// `-` is standard input, and `-1`, `-.5`, `-inf` and `-nan` are values.
static bool is_option(const char *word) {
  return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1])) &&
         strcmp(word, "-inf") != 0 && strcmp(word, "-nan") != 0;
}

// Takes `--name`, `--name=value` or `--name value`, and leaves `*word` on the last word taken.
static const char *parse_option(Arena *arena, const char *accepted, char ***word,
                                Options *options) {
  const char *start = strcmp(**word, "-h") == 0 ? "help" : **word + strspn(**word, "-");
  if (strncmp(**word, "-I", 2) == 0)
    start = start[1] ? arena_format(arena, "include=%s", start + 1) : "include";
  const char *equals = strchrnul(start, '=');
  const char *name = arena_text(arena, start, (size_t)(equals - start));
  const Option *option = table;
  while (strcmp(option->name, name) != 0 || !(is_accepted(option, accepted) || is_limit(option)))
    if (++option == table + COUNT_OF(table))
      return unknown_option(arena, accepted, name);
  if (!option->placeholder)
    return *equals ? arena_format(arena, "--%s takes no value", name)
                   : store(arena, option, "", options);
  const char *value = *equals ? equals + 1 : *++*word;
  if (!value || !*value)
    return arena_format(arena, "--%s needs a value: --%s %s", name, name, option->placeholder);
  while (option->kind == KIND_TEXTS && (*word)[1] && !is_option((*word)[1])) {
    store(arena, option, value, options);
    value = *++*word;
  }
  return store(arena, option, value, options);
}

const char *options_parse(Arena *arena, const char *accepted, char **words, Options *options) {
  *options = (Options){.jobs = core_count(), .min_decided = -1};
  for (const Option *option = table; option < table + COUNT_OF(table); option++)
    if (option->initial)
      store(arena, option, option->initial, options);
  bool only_arguments = false;
  const char *first_error = NULL;
  for (char **word = words; *word; word += *word != NULL) {
    const char *error = NULL;
    if (only_arguments || !is_option(*word)) {
      LIST_PUSH(arena, options->arguments, *word);
    } else if (strcmp(*word, "--") == 0) {
      only_arguments = true;
      options->arguments_before_dashes = options->arguments.count;
    } else {
      error = parse_option(arena, accepted, &word, options);
    }
    first_error = first_error ? first_error : error;
  }
  return first_error;
}

OptionNotes options_describe(Arena *arena, const char *accepted) {
  OptionNotes notes = {0};
  for (const Option *option = table; option < table + COUNT_OF(table); option++) {
    const char *help = option->help;
    if (option->initial)
      help = arena_format(arena, "%s (default: %s)", help, option->initial);
    if (is_accepted(option, accepted))
      LIST_PUSH(arena, notes,
                (OptionNote){option->name, option->placeholder ? option->placeholder : "", help});
  }
  return notes;
}

CheckOptions options_for_checker(const Options *options, bool undef_by_default) {
  return (CheckOptions){
      .method = options->only_z3 ? METHOD_SOLVER_ONLY : METHOD_LADDER,
      .seconds = options->timeout,
      .undef_inputs = options->undef_inputs ? options->undef_inputs == SWITCH_ON : undef_by_default,
      .index_width = options->index_bits,
      .loop_bound = options->loop_bound,
  };
}

bool options_select(const Options *options, const char *function) {
  const char *wanted = options->function;
  return !wanted || strcmp(function, wanted + (*wanted == '@')) == 0;
}
