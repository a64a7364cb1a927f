// The batched interpreter's rate against the reference one's, on the same terms and inputs: the
// refinement conditions of a few functions, as the fuzzer tests them.
#include "oracle/check/refinement.h"
#include "oracle/eval/batch.h"
#include "oracle/read/read.h"
#include "oracle/support/clock.h"

#include <stdlib.h>

static const struct {
  const char *name, *type, *body;
} programs[] = {
    {"arithmetic and logic", "i32",
     "%a = add nsw i32 %x, %y\n%b = shl nuw i32 %a, %y\n%c = xor i32 %b, %x\n%d = icmp slt i32 %c, "
     "%a\n"
     "%r = select i1 %d, i32 %c, i32 %y\n"},
    {"division", "i64", "%a = urem i64 %x, %y\n%b = sdiv i64 %a, %x\n%r = mul nsw i64 %b, %y\n"},
    {"four lanes", "<4 x i16>",
     "%a = mul <4 x i16> %x, %y\n%b = lshr exact <4 x i16> %a, %y\n%r = sub nuw <4 x i16> %b, "
     "%x\n"},
};

enum { BATCH_ROUNDS = 100000, REFERENCE_ROUNDS = 1000 };

static Term condition_for(Arena *arena, const char *type, const char *body) {
  const char *text = arena_format(arena,
                                  "define %s @src(%s %%x, %s %%y) {\n%sret %s %%r\n}\ndefine %s "
                                  "@tgt(%s %%y, %s %%x) {\n%sret %s %%r\n}\n",
                                  type, type, type, body, type, type, type, type, body, type);
  const Module *module = read_llvm(arena, text, strlen(text), &(ReadError){0});
  if (!module)
    abort();
  Refinement refinement = {.encoding = {.terms = terms_new(arena), .index_width = 64, .vscale = 1},
                           .source = {.function = module_function(module, "src")},
                           .target = {.function = module_function(module, "tgt")}};
  if (refinement_encode(&refinement))
    abort();
  return refinement.fails;
}

static double reference_rate(Arena *arena, Term condition, const Batch *batch) {
  Arena scratch = {0};
  double seconds = 0;
  for (int lane = 0; lane < BATCH_SIZE; lane++) {
    Assignment *inputs = assignment_new(arena);
    batch_inputs(batch, lane, inputs);
    double start = clock_seconds();
    for (int round = 0; round < REFERENCE_ROUNDS; round++) {
      arena_reset(&scratch);
      if (!bits_equal(evaluate(&(Evaluator){.arena = &scratch, .assignment = inputs}, condition),
                      batch_result(batch, lane)))
        abort();
    }
    seconds += clock_seconds() - start;
  }
  arena_free(&scratch);
  return (double)(BATCH_SIZE * REFERENCE_ROUNDS) / seconds;
}

int main(void) {
  Arena arena = {0};
  printf("%-22s %-9s %14s %14s %7s\n", "program", "batched", "inputs/s", "reference", "ratio");
  for (size_t i = 0; i < COUNT_OF(programs); i++) {
    Term condition = condition_for(&arena, programs[i].type, programs[i].body);
    for (InstructionSet isa = 0; isa < ISA_COUNT && isa_is_available(isa); isa++) {
      Batch *batch = batch_new(condition, isa);
      batch_sample(batch, &(Random){1});
      double start = clock_seconds();
      for (int round = 0; round < BATCH_ROUNDS; round++)
        batch_run(batch);
      double rate = (double)(BATCH_SIZE * BATCH_ROUNDS) / (clock_seconds() - start);
      double reference = reference_rate(&arena, condition, batch);
      printf("%-22s %-9s %14.0f %14.0f %7.1f\n", programs[i].name, isa_name(isa), rate, reference,
             rate / reference);
      batch_free(batch);
    }
  }
  arena_free(&arena);
  return 0;
}
