// The compiler under test: a shell command that reads IR and writes IR.
#ifndef FOLDCHECK_TOOL_TOOL_H
#define FOLDCHECK_TOOL_TOOL_H

#include "oracle/check/check.h"
#include "oracle/process/command.h"
#include "rewrites/tool/stack.h"

typedef struct {
  const char *command;
  CommandLimits limits; // the time is for a small input, and grows with the size
  // Once InstCombine has aborted for want of a fixpoint, the command runs without that check.
  bool missed_fixpoint;
  double pace;      // in seconds a byte, of its slowest recent run that ended well; 0 before any
  bool is_hurried;  // it has only a few times what that pace suggests
  const char *role; // for messages, such as "--baseline"; NULL for the tool under test
  bool is_clang;    // the command is a clang's, which takes an opt's options after -mllvm
} Tool;

// What to tell the user when `missed_fixpoint` is set.
extern const char fixpoint_advice[];

typedef enum {
  OUTCOME_REWRITTEN,
  OUTCOME_CRASH,      // it died, hung, flooded its output or took too much memory
  OUTCOME_INVALID,    // what it made does not verify
  OUTCOME_REFUSED,    // it exited with an error
  OUTCOME_UNREADABLE, // it wrote another version's IR
  OUTCOME_UNTRIED,
} OutcomeKind;

// What a tool, or a list of built-in rewrites, made of some IR.
typedef struct {
  OutcomeKind kind;
  const Module *module; // if rewritten, or made invalid by built-in rewrites
  const char *reason;   // otherwise; one line
  const char *errors;   // the tool's error output, or NULL
  const char *text;     // what the tool wrote if that is text, or NULL
  bool hung;
  uint32_t bad_line; // of `text`, if that cannot be read
  Strings fired;     // the built-in rewrites that changed something
  Why why;           // of a refusal that is not the tool's own
  const char *bytes; // from which `module` was read; may be NULL
  size_t size;
} Outcome;

static inline bool outcome_is_fault(const Outcome *outcome) {
  return outcome->kind == OUTCOME_CRASH || outcome->kind == OUTCOME_INVALID;
}
// Where the tool failed (stack.h). A hang is caught at any place, so it has none.
static inline uint64_t outcome_stack(const Outcome *outcome) {
  return outcome->hung ? 0 : stack_hash(outcome->errors);
}
// The first lines of the error output and of any output that cannot be read; may be empty.
const char *outcome_evidence(Arena *arena, const Outcome *outcome);

// Takes in a pace that the tool has shown.
void tool_note_pace(Tool *tool, double pace);

// Runs the tool and reads its output. It is quick to call a failure OUTCOME_REFUSED or
// OUTCOME_UNREADABLE; tool_diagnose, which runs the tool again, tells which of those are invalid.
Outcome tool_run(Arena *arena, Tool *tool, Language language, const char *input, size_t size);
void tool_diagnose(Arena *arena, Tool *tool, const char *input, size_t size, Outcome *outcome);

// Returns NULL if the tool rewrites an empty module, and else what went wrong, with its errors.
const char *tool_trouble(Arena *arena, Tool *tool, Language language);
// A failure with the tool's own error output, for the user.
const char *tool_failure_message(Arena *arena, const Tool *tool, const Outcome *outcome);

// The command as it is run.
const char *tool_command(Arena *arena, const Tool *tool);
// The first word of the command if that names an `opt` or `mlir-opt` of some kind, or NULL.
const char *tool_program(Arena *arena, const Tool *tool);
// Whether a path or name is that of an `opt` or `mlir-opt` of some kind.
bool is_opt_program(const char *path);
// Reads MLIR that only the tool can parse, by having its program print the generic form. Returns
// NULL if that fails.
Module *tool_read_generic(Arena *arena, const Tool *tool, const char *bytes, size_t size);
const char *tool_print_generic(Arena *arena, const Tool *tool, const char *bytes, size_t size);
// One line; NULL if the tool does not say.
const char *tool_version(Arena *arena, const Tool *tool);

// Whether the command is a lone `opt`, so that words at its end are its options.
bool tool_takes_more_options(Arena *arena, const Tool *tool);
// Gives mlir-opt each text as a chunk of its own. Returns the first error in each, or NULL.
const char **tool_errors_by_chunk(Arena *arena, const Tool *tool, Strings chunks);
bool is_verifier_error(const char *error);

#endif
