#include "oracle/report/json.h"

#include "oracle/support/text.h"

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

// In UTF-8: C0, DEL or C1. Returns its length, or 0.
static size_t control_length(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (bytes[0] == 0xC2 && bytes[1] < 0xA0)
    return 2;
  return (bytes[0] < ' ' && bytes[0] != '\t' && bytes[0] != '\n') || bytes[0] == 0x7F;
}

static const char *spell_controls(Arena *arena, const char *text, const char *prefix) {
  Text spelled;
  FILE *out = text_begin(&spelled);
  for (; *text; text++) {
    size_t length = control_length(text);
    text += length == 2;
    if (length)
      fprintf(out, "%s%02X", prefix, (unsigned char)*text);
    else
      fputc(*text, out);
  }
  return text_finish(&spelled, arena);
}

const char *printable_text(Arena *arena, const char *text) {
  json_t *valid = json_text(text);
  const char *printable = spell_controls(arena, json_string_value(valid), "\\");
  json_decref(valid);
  return printable;
}

const char *json_member_text(Arena *arena, const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? arena_string(arena, text) : NULL;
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
  return spell_controls(arena, text_finish(&text, arena), "\\u00");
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
  if (result->why)
    json_object_set_new(object, "why", json_string(why_name(result->why)));
  if (result->disputed)
    json_object_set_new(object, "disputed", json_text(result->disputed));
  if (result->verdict == VERDICT_TESTED)
    json_object_set_new(object, "tested", json_integer((json_int_t)result->tested));
  if (result->assumes.count)
    json_object_set_new(object, "assumes", json_strings(&result->assumes));
  if (result->invariants.count)
    json_object_set_new(object, "invariants", json_strings(&result->invariants));
}
