// All that a command tells the user, and the exit status that follows from it. Each function works
// in a task of report_tasks too, where its effect is passed up in the order of the tasks.
#ifndef FOLDCHECK_CLI_REPORT_H
#define FOLDCHECK_CLI_REPORT_H

#include "cli/gate.h"
#include "oracle/process/worker.h"

#include <jansson.h>

// All else is called between these two. The options must last.
void report_begin(const Options *options);
ExitStatus report_end(void);

// The verdict on one function or rule.
typedef struct {
  const char *name;
  const char *file; // may be NULL
  CheckResult result;
  const Function *source, *target; // shown with a fault; may be NULL
  const char *remark;              // more for the verdict's line, such as "all widths"; may be NULL
  const char *details;             // more lines for the text form; may be NULL
  json_t *members;                 // more for the JSON form, which are released; may be NULL
  bool is_known;                   // a fault that --known lists, which does not fail the run
} Report;

// Prints text or JSON, as --json says, and counts the verdict.
void report_verdict(const Options *options, const Report *report);
// Adds a verdict to the file of --junit, as report_verdict does.
void report_test_case(const Report *report);
// Counts a verdict, and prints `text` as it is on standard output.
void report_as_text(Verdict verdict, const char *text);
// Prints an object on a line of its own, and releases it.
void report_json(json_t *object);
// Prints on standard output, and counts nothing.
__attribute__((format(printf, 1, 2))) void report_output(const char *format, ...);
// These print a line on standard error after "foldcheck: ", once however often it comes. An error
// makes the status STATUS_ERROR.
__attribute__((format(printf, 1, 2))) void report_error(const char *format, ...);
__attribute__((format(printf, 1, 2))) void report_note(const char *format, ...);

// In the main process: says why too little was looked at, which no --fail-on pardons.
void report_shortfall(const char *message);

// Adds a step to the table by pass.
void report_step(const char *pass, const CheckResult *result);
// Says what is being worked on, unless a terminal shows the line of progress.
void report_activity(const char *text);
// In a worker: says that so many more verdicts are to come, for the line of progress.
void report_expect(uint32_t count);

// What a worker of a pool other than report_tasks has told.
typedef LIST(Message) Messages;
void report_forward(Messages messages);
bool report_is_of_known_fault(Messages messages);

// What is counted without being printed.
typedef enum {
  TALLY_LIKE_BASELINE, // functions that the tool and the baseline treat alike
  TALLY_OLD_FAULT,     // faults that the baseline has too
  TALLY_TOOL_WORKED,   // chunks
  TALLY_TOOL_FAILED,
  TALLY_KINDS
} Tally;
void report_tally(Tally tally, uint64_t amount);
uint64_t report_tally_count(Tally tally);

// Such as "3 proved, 1 wrong", from a count for each verdict.
const char *verdict_counts_text(Arena *arena, const uint64_t *verdicts);
// Ends with any disputed rewrites and any table by pass, and the text form with the count of each
// verdict if there were several.
void report_summary(const Options *options);
uint64_t report_verdict_count(void);
bool report_has_noted(void);
ExitStatus report_status(void);

typedef struct {
  uint32_t count;
  double seconds; // after which a task is killed; 0 for no limit on time or memory
  void *context;
  // In a worker process, so it may use Z3, which the caller must not have done.
  void (*work)(void *context, Arena *arena, uint32_t task);
  // Reports a task that did not finish. `why` is a phrase such as "ran out of time".
  void (*lose)(void *context, uint32_t task, Loss loss);
} Tasks;

// Runs the tasks within --jobs and --memory.
void report_tasks(const Options *options, const Tasks *tasks);
// The usual verdict on a lost task, and its report: `unknown`, with the reason.
CheckResult result_of_loss(Arena *arena, Loss loss);
void report_lost(const Options *options, const char *name, const char *file, Loss loss);

#endif
