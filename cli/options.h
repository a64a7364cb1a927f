// The options of every command. Parsing, range checks and help derive from one table.
#ifndef FOLDCHECK_CLI_OPTIONS_H
#define FOLDCHECK_CLI_OPTIONS_H

#include "oracle/check/check.h"

typedef enum { SWITCH_DEFAULT, SWITCH_ON, SWITCH_OFF } Switch;

// A `wrong` that is disputed counts as this, and not as VERDICT_WRONG.
enum { FAIL_ON_DISPUTED = 1U << VERDICT_COUNT };

// An option that was not given has its default, or else is zero.
typedef struct {
  Strings arguments;                // all that is not an option
  uint32_t arguments_before_dashes; // 0 if there is no `--`
  bool help, json;
  uint32_t jobs, memory, index_bits, loop_bound;
  double timeout, tool_timeout, time;
  Switch undef_inputs;
  const char *with, *baseline, *rules, *function;
  const char *dialect, *out, *keep, *shard, *corpus, *known;
  uint64_t count, seed;
  Strings from;
  const char *ops;
  bool vary_passes, stats, lit, only_z3, each_pass;
  const char *semantics, *lower, *junit, *cache, *llvm;
  uint32_t fail_on;   // a bit for each Verdict, and FAIL_ON_DISPUTED
  double min_decided; // from 0 to 1; negative unless it is given
  const char *emit, *smt, *bindings;
  Strings include;
} Options;

// `accepted` names the command's options, with spaces between. Returns NULL, or the first
// thing that is wrong; the other options are then set all the same.
const char *options_parse(Arena *arena, const char *accepted, char **words, Options *options);

typedef struct {
  const char *name, *placeholder; // which is empty if it takes no value
  const char *help;
} OptionNote;
typedef LIST(OptionNote) OptionNotes;
OptionNotes options_describe(Arena *arena, const char *accepted);

// The items of a list with commas between.
Strings comma_separated(Arena *arena, const char *list);
// Whether --function, if it is given, names this one.
bool options_select(const Options *options, const char *function);
// What --timeout, --index-bits, --loop-bound and --undef-inputs ask of the checker.
CheckOptions options_for_checker(const Options *options, bool undef_by_default);

#endif
