#include "tests/support/programs.h"

#include "oracle/print/print.h"
#include "oracle/read/read.h"
#include "oracle/support/text.h"
#include "tests/support/test.h"

static const CheckOptions default_options = {.seconds = 10, .undef_inputs = true};

Module *parsed(Language language, const char *text) {
  ReadError error = {0};
  Module *module = read_module(test_arena, language, text, strlen(text), &error);
  if (!module)
    fail_msg("%u:%u: %s, in:\n%s", error.line, error.column, error.message, text);
  return module;
}

const char *printed(const Module *module) {
  Text text;
  print_module(text_begin(&text), module);
  return text_finish(&text, test_arena);
}

CheckResult checked(Language language, const char *text, const CheckOptions *options) {
  const Module *module = parsed(language, text);
  const Function *source = module_function(module, "src");
  const Function *target = module_function(module, "tgt");
  assert_true(source && target);
  return check_functions(test_arena, source, target, options ? options : &default_options);
}

CheckResult assert_verdict(Verdict expected, Language language, const char *text,
                           const CheckOptions *options) {
  CheckResult result = checked(language, text, options);
  if (result.verdict != expected)
    fail_msg("expected %s but got %s (%s) for:\n%s", verdict_name(expected),
             verdict_name(result.verdict), result.reason ? result.reason : "no reason", text);
  return result;
}

const char *ran(const Module *module, const char *arguments) {
  Function *const *function = module->functions.items;
  while (function_is_declaration(*function))
    function++;
  Strings words = {0};
  char *rest = arena_string(test_arena, arguments);
  for (const char *word; (word = strtok_r(rest, " ", &rest));)
    LIST_PUSH(test_arena, words, word);
  RunResult result =
      run_function(test_arena, *function, words.items, words.count, &default_options);
  if (result.status != RUN_DONE)
    fail_msg("cannot run on %s: %s", arguments, result.reason);
  if (result.trace.ub)
    return "ub";
  const char *joined = "";
  LIST_EACH (value, result.trace.results)
    joined = arena_format(test_arena, "%s%s%s", joined, *joined ? " " : "", *value);
  return joined;
}
