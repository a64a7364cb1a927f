// Each command describes itself in a file of its name, and commands.c lists them. Help, the man
// page and bash completion derive from these descriptions.
#ifndef FOLDCHECK_CLI_COMMANDS_H
#define FOLDCHECK_CLI_COMMANDS_H

#include "cli/options.h"

typedef struct {
  const char *name, *summary;
  // Tells of verdicts and errors through report.h, which decides the exit status. The number of
  // arguments has been checked, and `arena` lasts until the program ends.
  void (*run)(Arena *arena, const Options *options);
  uint32_t least_arguments, most_arguments;
  const char *options;                 // the names of those it takes, with spaces between
  const char *usages[8], *examples[8]; // what follows the name; each list ends with NULL
  bool is_guarded; // it runs in a worker, so that a parser's crash is an error like any other
} Command;

#define ANY_NUMBER UINT32_MAX
// The options of every command that checks pairs, and of every one that has a rewriter to test.
#define CHECKER_OPTIONS                                                                            \
  "undef-inputs no-undef-inputs index-bits loop-bound timeout memory jobs json semantics llvm "
// The options of a command whose verdicts all go through report_verdict.
#define GATE_OPTIONS "fail-on min-decided junit "
#define REWRITER_OPTIONS "with rules baseline tool-timeout "

extern const Command check_command, run_command, rewrite_command, rules_command, prove_command,
    infer_command, fuzz_command, reduce_command, bisect_command, merge_command, replay_command,
    pack_command, unpack_command, triage_command;

// In the order of the help. Ends with NULL.
extern const Command *const commands[];

#endif
