#include "cli/report.h"

#include "fuzz/findings/explain.h"
#include "fuzz/process/pool.h"
#include "oracle/support/text.h"

#include <stdlib.h>
#include <unistd.h>

// What is told is a verdict, or one of these.
enum { TOLD_OUTPUT = VERDICT_COUNT, TOLD_NOTE, TOLD_ERROR };

// These are kept by the main process alone.
static uint64_t counts[TOLD_ERROR + 1];
static Arena said_arena;
static Map said;

static void tell(uint32_t what, const char *text, size_t size) {
  if (in_worker()) {
    pool_send(what, text, size);
    return;
  }
  counts[what]++;
  if (what <= TOLD_OUTPUT) {
    fwrite(text, 1, size, stdout);
    fflush(stdout);
  } else if (!map_get(&said, text, size)) {
    map_put(&said_arena, &said, text, size, &said);
    fprintf(stderr, "foldcheck: %s\n", text);
  }
}

__attribute__((format(printf, 2, 0))) static void tell_formatted(uint32_t what, const char *format,
                                                                 va_list arguments) {
  Arena arena = {0};
  const char *text = arena_vformat(&arena, format, arguments);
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

void report_as_text(Verdict verdict, const char *text) { tell(verdict, text, strlen(text)); }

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
  if (report->members)
    json_object_update(object, report->members);
  return object;
}

static void print_verdict(FILE *out, Verdict verdict) {
  enum { RED = 31, GREEN = 32, YELLOW = 33 };
  const char *no_colour = getenv("NO_COLOR");
  if ((no_colour && *no_colour) || !isatty(STDOUT_FILENO)) {
    fputs(verdict_name(verdict), out);
    return;
  }
  int colour = verdict_is_fault(verdict) ? RED : verdict_is_undecided(verdict) ? YELLOW : GREEN;
  fprintf(out, "\033[1;%dm%s\033[0m", colour, verdict_name(verdict));
}

static void print_text(Arena *arena, FILE *out, const Report *report) {
  const CheckResult *result = &report->result;
  if (report->file)
    fprintf(out, "%s: ", report->file);
  fprintf(out, "%s: ", report->name);
  print_verdict(out, result->verdict);
  const char *headline = result_headline(arena, result);
  if (headline)
    fprintf(out, ": %s", headline);
  if (report->remark)
    fprintf(out, " (%s)", report->remark);
  LIST_EACH (assumption, result->assumes)
    fprintf(out, "%s%s", assumption == result->assumes.items ? " [assumes " : "; ", *assumption);
  fputs(result->assumes.count ? "]\n" : "\n", out);
  if (verdict_is_fault(result->verdict))
    explain_fault(out, report->source, report->target, result);
  if (report->details && *report->details)
    fprintf(out, "%s%s", report->details, strchr(report->details, '\0')[-1] == '\n' ? "" : "\n");
  if (verdict_is_fault(result->verdict) && report->source)
    fputc('\n', out);
}

void report_verdict(const Options *options, const Report *report) {
  Arena arena = {0};
  Text text;
  FILE *out = text_begin(&text);
  if (options->json)
    fprintf(out, "%s\n", json_to_text(&arena, report_to_json(report)));
  else
    print_text(&arena, out, report);
  report_as_text(report->result.verdict, text_finish(&text, &arena));
  json_decref(report->members);
  arena_free(&arena);
}

void report_lost(const Options *options, const char *name, const char *file, const char *why) {
  Arena arena = {0};
  const char *reason = arena_format(&arena, "the checker %s", why);
  report_verdict(options, &(Report){name, file, {VERDICT_UNKNOWN, reason}});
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
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
    total += counts[verdict];
  return total;
}

void report_summary(const Options *options) {
  if (report_verdict_count() > 1 && !options->json)
    report_output("%s\n", verdict_counts_text(&said_arena, counts));
}

ExitStatus report_status(void) {
  if (counts[TOLD_ERROR])
    return STATUS_ERROR;
  ExitStatus status = STATUS_CLEAN;
  for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
    if (counts[verdict] && verdict_is_fault(verdict))
      return STATUS_FAULT;
    if (counts[verdict] && verdict_is_undecided(verdict))
      status = STATUS_UNDECIDED;
  }
  return status;
}

static void pass_up(void *context, uint32_t task, Message message) {
  (void)context, (void)task;
  tell(message.tag, message.bytes, message.size);
}

void report_tasks(const Options *options, const Tasks *tasks) {
  pool_run(&(Pool){.count = tasks->count,
                   .jobs = options->jobs,
                   .seconds = tasks->seconds,
                   .megabytes = tasks->seconds > 0 ? options->memory : 0,
                   .context = tasks->context,
                   .work = tasks->work,
                   .receive = pass_up,
                   .lose = tasks->lose});
}
