#include "fuzz/findings/explain.h"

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

// The length of the UTF-8 character that starts here, or 0 if none does.
static size_t character_length(const char *text) {
  if ((unsigned char)*text < 0x80)
    return 1;
  for (size_t length = 2; length <= strnlen(text, 4); length++) {
    json_t *character = json_stringn(text, length);
    bool valid = character != NULL;
    json_decref(character);
    if (valid)
      return length;
  }
  return 0;
}

json_t *json_text(const char *text) {
  json_t *string = json_string(text);
  if (string)
    return string;
  Arena arena = {0};
  Text escaped;
  FILE *out = text_begin(&escaped);
  while (*text) {
    size_t length = character_length(text);
    if (length)
      text += fwrite(text, 1, length, out);
    else
      fprintf(out, "\\%02X", (unsigned char)*text++);
  }
  string = json_string(text_finish(&escaped, &arena));
  arena_free(&arena);
  return string;
}

json_t *json_strings(const Strings *strings) {
  json_t *array = json_array();
  LIST_EACH (string, *strings)
    json_array_append_new(array, json_text(*string));
  return array;
}

Strings strings_from_json(Arena *arena, const json_t *array) {
  Strings strings = {0};
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *string = json_string_value(json_array_get(array, i));
    if (string)
      LIST_PUSH(arena, strings, arena_string(arena, string));
  }
  return strings;
}

const char *json_to_text(Arena *arena, json_t *value) {
  Text text;
  json_dumpf(value, text_begin(&text), JSON_REAL_PRECISION(9));
  json_decref(value);
  return text_finish(&text, arena);
}

static json_t *json_bindings(const Bindings *bindings) {
  json_t *object = json_object();
  LIST_EACH (binding, *bindings) {
    json_t *name = json_text(binding->name);
    json_object_set_new(object, json_string_value(name), json_text(binding->value));
    json_decref(name);
  }
  return object;
}

json_t *json_trace(const Trace *trace) {
  json_t *object = json_pack("{so}", "values", json_bindings(&trace->values));
  if (trace->poison)
    json_object_set_new(object, "poison", json_text(trace->poison));
  if (trace->ub)
    json_object_set_new(object, "ub", json_text(trace->ub));
  if (trace->calls.count)
    json_object_set_new(object, "calls", json_strings(&trace->calls));
  if (trace->memory.count)
    json_object_set_new(object, "memory", json_bindings(&trace->memory));
  return object;
}

// As `run` prints them.
static json_t *json_results(const Trace *trace) {
  if (!trace->ub)
    return json_strings(&trace->results);
  Arena arena = {0};
  json_t *results = json_pack("[o]", json_text(arena_format(&arena, "ub: %s", trace->ub)));
  arena_free(&arena);
  return results;
}

void result_to_json(json_t *object, const CheckResult *result) {
  json_object_set_new(object, "verdict", json_string(verdict_name(result->verdict)));
  if (result->verdict == VERDICT_WRONG)
    json_object_update_new(
        object, json_pack("{ss so so so s{so so}}", "kind", fault_kind_name(result->kind), "inputs",
                          json_bindings(&result->inputs), "source", json_results(&result->source),
                          "target", json_results(&result->target), "traces", "source",
                          json_trace(&result->source), "target", json_trace(&result->target)));
  if (result->reason)
    json_object_set_new(object, "reason", json_text(result->reason));
  if (result->verdict == VERDICT_TESTED)
    json_object_set_new(object, "tested", json_integer((json_int_t)result->tested));
  if (result->assumes.count)
    json_object_set_new(object, "assumes", json_strings(&result->assumes));
}
