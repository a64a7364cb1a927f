#include "cli/report.h"

#include "cli/disputes.h"
#include "cli/junit.h"
#include "cli/steps/pass_table.h"
#include "cli/terminal.h"
#include "oracle/process/pool.h"
#include "oracle/report/json.h"
#include "oracle/report/report.h"
#include "oracle/support/clock.h"
#include "oracle/support/text.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

// What is told is a verdict as it is counted (gate.h), or one of these. A disputed one starts with
// its discussion and a terminator.
enum {
  TOLD_OUTPUT = COUNTED_KINDS,
  TOLD_NOTE,
  TOLD_ERROR,
  TOLD_ACTIVITY,
  TOLD_STEP, // a byte for the verdict, the pass, a terminator and the reason
  TOLD_CASE, // plus its CaseKind
  TOLD_TALLY = TOLD_CASE + CASE_KINDS, // plus its Tally; from here on the text is an amount
  TOLD_INNER_TASKS = TOLD_TALLY + TALLY_KINDS,
  TOLD_KINDS
};

// Only the main process keeps this up to date.
static struct {
  const Options *options;
  double started;
  Arena arena;
  uint64_t counts[TOLD_KINDS];
  Map said;
  TestSuite suite;
  bool falls_short;
  Disputes disputes;
  PassTable table;
} run = {&(const Options){.min_decided = -1}};

static void add_case(CaseKind kind, const char *element) {
  run.suite.counts[kind]++;
  LIST_PUSH(&run.arena, run.suite.elements, arena_string(&run.arena, element));
}

static void say_once(const char *text, bool is_error) {
  if (map_get_name(&run.said, text))
    return;
  map_put_name(&run.arena, &run.said, text, &run);
  progress_clear();
  fprintf(stderr, "foldcheck: %s\n", text);
  if (is_error && run.options->junit) {
    const char *line = arena_text(&run.arena, text, strcspn(text, "\n"));
    add_case(CASE_ERROR,
             junit_element(&run.arena, &(TestCase){CASE_ERROR, line, NULL, "error", line, text}));
  }
}

static void tell(uint32_t what, const char *text, size_t size) {
  if (in_worker()) {
    pool_send(what, text, size);
    return;
  }
  uint64_t amount = 1;
  if (what == COUNTED_DISPUTED) {
    disputes_add(&run.arena, &run.disputes, text, strchr(text, '\0') + 1);
  } else if (what <= TOLD_OUTPUT) {
    if (isatty(STDOUT_FILENO))
      progress_clear();
    fwrite(text, 1, size, stdout);
    fflush(stdout);
  } else if (what <= TOLD_ERROR) {
    say_once(text, what == TOLD_ERROR);
  } else if (what == TOLD_ACTIVITY) {
    if (!isatty(STDERR_FILENO))
      fprintf(stderr, "foldcheck: %s\n", text);
  } else if (what == TOLD_STEP) {
    pass_table_add(&run.arena, &run.table, text + 1, (Verdict)*text, strchr(text + 1, '\0') + 1);
  } else if (what < TOLD_TALLY) {
    add_case(what - TOLD_CASE, text);
  } else {
    memcpy(&amount, text, sizeof amount);
  }
  run.counts[what] += amount;
}

static void tell_amount(uint32_t what, uint64_t amount) {
  tell(what, (const char *)&amount, sizeof amount);
}

static void tell_two(uint32_t what, const char *lead, size_t lead_size, const char *first,
                     const char *second) {
  Arena arena = {0};
  Text text;
  FILE *out = text_begin(&text);
  fwrite(lead, 1, lead_size, out);
  fprintf(out, "%s%c%s", printable_name(&arena, first), '\0', second);
  const char *both = text_finish(&text, &arena);
  tell(what, both, text.size);
  arena_free(&arena);
}

void report_step(const char *pass, const CheckResult *result) {
  tell_two(TOLD_STEP, &(char){(char)result->verdict}, 1, pass,
           result->reason ? result->reason : "");
}

void report_activity(const char *text) {
  Arena arena = {0};
  text = printable_name(&arena, text);
  tell(TOLD_ACTIVITY, text, strlen(text));
  arena_free(&arena);
}

void report_expect(uint32_t count) { tell_amount(TOLD_INNER_TASKS, count); }

void report_forward(Messages messages) {
  LIST_EACH (message, messages)
    tell(message->tag, message->bytes, message->size);
}

bool report_is_of_known_fault(Messages messages) {
  LIST_EACH (message, messages)
    if (message->tag == COUNTED_KNOWN)
      return true;
  return false;
}

void report_tally(Tally tally, uint64_t amount) { tell_amount(TOLD_TALLY + tally, amount); }

uint64_t report_tally_count(Tally tally) { return run.counts[TOLD_TALLY + tally]; }

__attribute__((format(printf, 2, 0))) static void tell_formatted(uint32_t what, const char *format,
                                                                 va_list arguments) {
  Arena arena = {0};
  const char *text = printable_text(&arena, arena_vformat(&arena, format, arguments));
  tell(what, text, strlen(text));
  arena_free(&arena);
}

void report_output(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell_formatted(TOLD_OUTPUT, format, arguments);
  va_end(arguments);
}

void report_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell_formatted(TOLD_NOTE, format, arguments);
  va_end(arguments);
}

void report_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell_formatted(TOLD_ERROR, format, arguments);
  va_end(arguments);
}

void report_as_text(Verdict verdict, const char *text) {
  Arena arena = {0};
  text = printable_text(&arena, text);
  tell(verdict, text, strlen(text));
  arena_free(&arena);
}

void report_json(json_t *object) {
  Arena arena = {0};
  report_output("%s\n", json_to_text(&arena, object));
  arena_free(&arena);
}

static json_t *report_to_json(const Report *report) {
  json_t *object = json_pack("{so}", "name", json_text(report->name));
  if (report->file)
    json_object_set_new(object, "file", json_text(report->file));
  result_to_json(object, &report->result);
  if (report->is_known)
    json_object_set_new(object, "known", json_true());
  if (report->members)
    json_object_update(object, report->members);
  return object;
}

// What follows the verdict on its line.
static void print_comments(Arena *arena, FILE *out, const Report *report) {
  const CheckResult *result = &report->result;
  if (report->is_known)
    fputs(" (known)", out);
  if (result->disputed)
    fputs(" (disputed)", out);
  const char *headline = result_headline(arena, result);
  if (headline)
    fprintf(out, ": %s", headline);
  if (report->remark)
    fprintf(out, " (%s)", report->remark);
  LIST_EACH (assumption, result->assumes)
    fprintf(out, "%s%s", assumption == result->assumes.items ? " [assumes " : "; ", *assumption);
  fputs(result->assumes.count ? "]" : "", out);
}

// The lines after the verdict's.
static void print_details(FILE *out, const Report *report) {
  const CheckResult *result = &report->result;
  if (report->is_known)
    return;
  if (verdict_is_fault(result->verdict))
    explain_fault(out, report->source, report->target, result);
  if (report->details && *report->details)
    fprintf(out, "%s%s", report->details, strchr(report->details, '\0')[-1] == '\n' ? "" : "\n");
  if (verdict_is_fault(result->verdict) && report->source)
    fputc('\n', out);
}

static void print_text(Arena *arena, FILE *out, const Report *report) {
  if (report->file)
    fprintf(out, "%s: ", printable_name(arena, report->file));
  fprintf(out, "%s: %s", printable_name(arena, report->name),
          coloured_verdict(arena, report->result.verdict));
  Text rest;
  print_comments(arena, text_begin(&rest), report);
  fputc('\n', rest.stream);
  print_details(rest.stream, report);
  fputs(printable_text(arena, text_finish(&rest, arena)), out);
}

static uint32_t counted_as(const Report *report) {
  return report->is_known          ? COUNTED_KNOWN
         : report->result.disputed ? COUNTED_DISPUTED
                                   : report->result.verdict;
}

static CaseKind case_kind(const Report *report) {
  Verdict verdict = report->result.verdict;
  bool has_failed = gate_stops(run.options, counted_as(report)) &&
                    (run.options->fail_on || verdict_is_fault(verdict));
  if (has_failed)
    return CASE_FAILED;
  return verdict_is_fault(verdict) || verdict_is_undecided(verdict) ? CASE_SKIPPED : CASE_PASSED;
}

void report_test_case(const Report *report) {
  if (!run.options->junit)
    return;
  Arena arena = {0};
  TestCase test = {case_kind(report), report->name, report->file,
                   verdict_name(report->result.verdict)};
  Text text;
  fputs(test.type, text_begin(&text));
  print_comments(&arena, text.stream, report);
  test.message = text_finish(&text, &arena);
  print_details(text_begin(&text), report);
  test.details = text_finish(&text, &arena);
  const char *element = junit_element(&arena, &test);
  tell(TOLD_CASE + test.kind, element, strlen(element));
  arena_free(&arena);
}

void report_verdict(const Options *options, const Report *report) {
  Arena arena = {0};
  Text text;
  FILE *out = text_begin(&text);
  if (options->json)
    fprintf(out, "%s\n", json_to_text(&arena, report_to_json(report)));
  else
    print_text(&arena, out, report);
  const char *printed = text_finish(&text, &arena);
  if (counted_as(report) == COUNTED_DISPUTED)
    tell_two(COUNTED_DISPUTED, "", 0, report->result.disputed, printed);
  else
    tell(counted_as(report), printed, text.size);
  report_test_case(report);
  json_decref(report->members);
  arena_free(&arena);
}

CheckResult result_of_loss(Arena *arena, Loss loss) {
  Why why = loss.kind == LOSS_TIME     ? WHY_TIMEOUT
            : loss.kind == LOSS_MEMORY ? WHY_OUT_OF_MEMORY
                                       : WHY_INTERNAL;
  return (CheckResult){VERDICT_UNKNOWN, arena_format(arena, "the checker %s", loss.phrase),
                       .why = why};
}

void report_lost(const Options *options, const char *name, const char *file, Loss loss) {
  Arena arena = {0};
  report_verdict(options, &(Report){name, file, result_of_loss(&arena, loss)});
  arena_free(&arena);
}

const char *verdict_counts_text(Arena *arena, const uint64_t *verdicts) {
  const char *text = "";
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    if (verdicts[verdict])
      text = arena_format(arena, "%s%s%llu %s", text, *text ? ", " : "",
                          (unsigned long long)verdicts[verdict], verdict_name(verdict));
  return text;
}

uint64_t report_verdict_count(void) {
  uint64_t total = 0;
  for (uint32_t what = 0; what < COUNTED_KINDS; what++)
    total += run.counts[what];
  return total;
}

static void release_disputes(void) {
  const char *text = disputes_text(&run.arena, &run.disputes, run.options->json);
  tell(TOLD_OUTPUT, text, strlen(text));
  run.disputes.count = 0;
}

static const char *with_count(const char *text, uint32_t counted, const char *name) {
  uint64_t count = run.counts[counted];
  return count
             ? arena_format(&run.arena, "%s%s%" PRIu64 " %s", text, *text ? ", " : "", count, name)
             : text;
}

// Standard output is for verdicts alone under --json.
void report_summary(const Options *options) {
  release_disputes();
  const char *table = printable_text(&run.arena, pass_table_text(&run.arena, &run.table));
  if (options->json)
    fputs(table, stderr);
  else
    report_output("%s", table);
  const char *verdicts =
      with_count(verdict_counts_text(&run.arena, run.counts), COUNTED_DISPUTED, "disputed");
  if (report_verdict_count() > 1 && !options->json)
    report_output("%s\n", with_count(verdicts, COUNTED_KNOWN, "known"));
}

bool report_has_noted(void) { return run.counts[TOLD_NOTE] != 0; }

ExitStatus report_status(void) {
  if (run.counts[TOLD_ERROR])
    return STATUS_ERROR;
  ExitStatus status = gate_status(run.options, run.counts);
  return status == STATUS_CLEAN && run.falls_short ? STATUS_UNDECIDED : status;
}

static void write_junit(const TestSuite *suite) {
  const char *path = run.options->junit;
  if (path && !junit_write(path, suite, clock_seconds() - run.started))
    report_error("cannot write %s: %s", path, strerror(errno));
}

// What stands in the file until the end says so, in case the run is killed.
void report_begin(const Options *options) {
  static const char message[] = "the run did not finish";
  run.options = options;
  run.started = clock_seconds();
  const char *unfinished =
      junit_element(&run.arena, &(TestCase){CASE_ERROR, message, NULL, "error", message, ""});
  write_junit(&(TestSuite){{&unfinished, 1}, {[CASE_ERROR] = 1}});
}

void report_shortfall(const char *message) {
  report_note("%s", message);
  run.falls_short = true;
  add_case(CASE_FAILED, junit_element(&run.arena, &(TestCase){CASE_FAILED, "the run", NULL,
                                                              "unknown", message, ""}));
}

// No --fail-on lets a run pass that decided nothing; only --min-decided 0 does.
static void hold_to_least_share(void) {
  double share = decided_share(run.counts);
  double least = run.options->min_decided;
  if (share < least)
    report_shortfall(arena_format(&run.arena,
                                  "%.4g%% was decided, and --min-decided asks for %.4g%%",
                                  100 * share, 100 * least));
  else if (share == 0 && least < 0 && (run.options->fail_on || run.options->junit))
    report_shortfall("nothing was decided");
}

ExitStatus report_end(void) {
  release_disputes();
  hold_to_least_share();
  if (fflush(stdout) != 0 || ferror(stdout))
    report_error("cannot write to standard output");
  write_junit(&run.suite);
  return report_status();
}

static void show_progress(uint64_t done, uint64_t all) {
  Arena arena = {0};
  const char *steps =
      run.table.all.total ? arena_format(&arena, "%" PRIu64 " steps; ", run.table.all.total) : "";
  progress_show(arena_format(&arena, "[%" PRIu64 "/%" PRIu64 "] %.0f s: %s%s", done, all,
                             clock_seconds() - run.started, steps,
                             verdict_counts_text(&arena, run.counts)));
  arena_free(&arena);
}

static uint32_t outer_tasks;

static void pass_up(void *context, uint32_t task, Message message) {
  (void)context;
  tell(message.tag, message.bytes, message.size);
  if (in_worker() || !progress_is_due())
    return;
  if (outer_tasks > 1)
    show_progress(task, outer_tasks);
  else if (run.counts[TOLD_INNER_TASKS])
    show_progress(report_verdict_count(), run.counts[TOLD_INNER_TASKS]);
}

void report_tasks(const Options *options, const Tasks *tasks) {
  if (in_worker())
    report_expect(tasks->count);
  else
    outer_tasks = tasks->count;
  pool_run(&(Pool){.count = tasks->count,
                   .jobs = options->jobs,
                   .seconds = tasks->seconds,
                   .megabytes = tasks->seconds > 0 ? options->memory : 0,
                   .context = tasks->context,
                   .work = tasks->work,
                   .receive = pass_up,
                   .lose = tasks->lose});
  if (!in_worker())
    progress_clear();
}
