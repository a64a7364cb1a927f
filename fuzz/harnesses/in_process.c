#include "fuzz/continuous/compiler.h"
#include "fuzz/harnesses/entry.h"

static const Compiler *compiler;

const char *prepare_in_process(Arena *arena, const Harness *harness) {
  const char *error = NULL;
  compiler = compiler_open(arena, harness, &error);
  return error;
}

const char *test_in_process(Arena *arena, const Harness *harness, Input input) {
  (void)harness;
  return test_compiler(arena, compiler, input);
}
