// A result of the checker as JSON.
#ifndef FOLDCHECK_REPORT_JSON_H
#define FOLDCHECK_REPORT_JSON_H

#include "oracle/report/report.h"

#include <jansson.h>

// A new JSON string. Bytes that are not UTF-8 are spelled \XX, as LLVM spells them in names.
json_t *json_text(const char *text);
// Spells those bytes so, and control characters too but for tabs and line feeds, so that the text
// cannot steer a terminal.
const char *printable_text(Arena *arena, const char *text);
json_t *json_strings(const Strings *strings);
// A copy of a member; NULL unless it is a string.
const char *json_member_text(Arena *arena, const json_t *object, const char *key);
// Leaves out whatever is no string.
Strings strings_from_json(Arena *arena, const json_t *array);
// On one line. Releases the value.
const char *json_to_text(Arena *arena, json_t *value);
// All of a trace but its results.
json_t *json_trace(const Trace *trace);
// Adds "verdict" and the members that go with it to `object`.
void result_to_json(json_t *object, const CheckResult *result);

#endif
