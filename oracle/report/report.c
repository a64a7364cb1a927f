#include "oracle/report/report.h"

#include "oracle/print/print.h"
#include "oracle/support/text.h"

enum { MOST_VALUES_SHOWN = 200 };

// A fault in a module's symbols has only a reason, and no run to show.
static bool has_counterexample(const CheckResult *result) {
  return result->verdict == VERDICT_WRONG && (result->inputs.count || result->source.values.count ||
                                              result->target.values.count || !result->reason);
}

const char *result_headline(Arena *arena, const CheckResult *result) {
  static const char *const faults[] = {
      [FAULT_VALUE] = "the target gives another value",
      [FAULT_POISON] = "the target adds poison",
      [FAULT_UB] = "the target adds undefined behaviour",
      [FAULT_MEMORY] = "the target has another effect on memory",
  };
  if (result->verdict == VERDICT_TESTED)
    return arena_format(arena, "%llu inputs agree", (unsigned long long)result->tested);
  if (!has_counterexample(result))
    return result->reason;
  return result->reason ? arena_format(arena, "%s; %s", faults[result->kind], result->reason)
                        : faults[result->kind];
}

const char *module_text(Arena *arena, const Module *module) {
  Text text;
  print_module(text_begin(&text), module);
  return text_finish(&text, arena);
}

const char *function_text(Arena *arena, const Function *function) {
  return module_text(arena, module_extract(arena, function));
}

static void print_bindings(FILE *out, const Bindings *bindings, const char *prefix) {
  for (uint32_t i = 0; i < MIN(bindings->count, MOST_VALUES_SHOWN); i++)
    fprintf(out, "  %s%s = %s\n", prefix, bindings->items[i].name, bindings->items[i].value);
  if (bindings->count > MOST_VALUES_SHOWN)
    fprintf(out, "  and %u more\n", bindings->count - MOST_VALUES_SHOWN);
}

static void print_trace(FILE *out, const char *side, const Trace *trace) {
  fprintf(out, "In the %s:\n", side);
  print_bindings(out, &trace->values, "");
  LIST_EACH (call, trace->calls)
    fprintf(out, "  calls %s\n", *call);
  if (trace->poison)
    fprintf(out, "  first poison: %s\n", trace->poison);
  if (trace->ub) {
    fprintf(out, "  undefined behaviour: %s\n", trace->ub);
    return;
  }
  print_bindings(out, &trace->memory, "leaves ");
  fputs(trace->results.count ? "  returns " : "  returns nothing", out);
  LIST_EACH (value, trace->results)
    fprintf(out, "%s%s", value == trace->results.items ? "" : ", ", *value);
  fputc('\n', out);
}

static void print_counterexample(FILE *out, const CheckResult *result) {
  fputs(result->inputs.count ? "Input:\n" : "Input: none\n", out);
  print_bindings(out, &result->inputs, "");
  print_trace(out, "source", &result->source);
  print_trace(out, "target", &result->target);
}

static void print_program(FILE *out, const char *title, const Function *function) {
  if (!function)
    return;
  Arena arena = {0};
  fprintf(out, "%s:\n", title);
  for (const char *line = function_text(&arena, function); *line;) {
    size_t length = strcspn(line, "\n");
    if (length)
      fprintf(out, "  %.*s\n", (int)length, line);
    line += length + (line[length] != '\0');
  }
  arena_free(&arena);
}

void explain_fault(FILE *out, const Function *source, const Function *target,
                   const CheckResult *result) {
  print_program(out, "Source", source);
  print_program(out, "Target", target);
  if (has_counterexample(result))
    print_counterexample(out, result);
}
