// A result of the checker, for people and as JSON.
#ifndef FOLDCHECK_FINDINGS_EXPLAIN_H
#define FOLDCHECK_FINDINGS_EXPLAIN_H

#include "oracle/check/check.h"

#include <jansson.h>

// The verdict's detail on one line, such as "the target returns another value"; may be NULL.
const char *result_headline(Arena *arena, const CheckResult *result);
const char *module_text(Arena *arena, const Module *module);
// A function with all that it refers to, as IR.
const char *function_text(Arena *arena, const Function *function);
// Both programs, either of which may be NULL. Then, for `wrong`, the input and on each side every
// intermediate value, where poison and undefined behaviour first arose, and the outcome.
void explain_fault(FILE *out, const Function *source, const Function *target,
                   const CheckResult *result);

// A new JSON string. Bytes that are not UTF-8 are spelled \XX, as LLVM spells them in names.
json_t *json_text(const char *text);
json_t *json_strings(const Strings *strings);
// Leaves out whatever is no string.
Strings strings_from_json(Arena *arena, const json_t *array);
// On one line. Releases the value.
const char *json_to_text(Arena *arena, json_t *value);
// All of a trace but its results.
json_t *json_trace(const Trace *trace);
// Adds "verdict" and the members that go with it to `object`.
void result_to_json(json_t *object, const CheckResult *result);

#endif
