// The batched interpreter against its limit: the same function compiled for this machine.
#include "oracle/check/refinement.h"
#include "oracle/eval/batch.h"
#include "oracle/read/read.h"
#include "oracle/support/clock.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

static const char function[] = "define i32 @f(i32 noundef %x, i32 noundef %y) {\n"
                               "%a = add i32 %x, %y\n%b = mul i32 %a, %y\n%c = xor i32 %b, %x\n"
                               "%d = icmp slt i32 %c, %a\n%e = select i1 %d, i32 %c, i32 %y\n"
                               "%r = lshr i32 %e, 3\nret i32 %r\n}\n";

// Calls it on each of 64 lanes.
static const char loop[] =
    "define void @lanes(ptr noalias %out, ptr %xs, ptr %ys) {\nentry:\nbr label %next\nnext:\n"
    "%i = phi i64 [0, %entry], [%j, %next]\n"
    "%px = getelementptr i32, ptr %xs, i64 %i\n%py = getelementptr i32, ptr %ys, i64 %i\n"
    "%x = load i32, ptr %px\n%y = load i32, ptr %py\n%r = call i32 @f(i32 %x, i32 %y) "
    "alwaysinline\n"
    "%pr = getelementptr i32, ptr %out, i64 %i\nstore i32 %r, ptr %pr\n%j = add i64 %i, 1\n"
    "%more = icmp ult i64 %j, 64\nbr i1 %more, label %next, label %end\nend:\nret void\n}\n";

enum { ROUNDS = 2000000 };
typedef void Lanes64(uint32_t *out, const uint32_t *xs, const uint32_t *ys);

static Lanes64 *compiled(Arena *arena) {
  char library[] = "/tmp/foldcheck-native-XXXXXX";
  close(mkstemp(library));
  // NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the compiler is what is measured
  FILE *compiler = popen(
      arena_format(arena, "clang-22 -w -O2 -march=native -shared -fPIC -x ir - -o %s", library),
      "w");
  if (!compiler || fprintf(compiler, "%s%s", function, loop) < 0 || pclose(compiler) != 0)
    abort();
  void *handle = dlopen(library, RTLD_NOW);
  unlink(library);
  return (Lanes64 *)dlsym(handle, "lanes");
}

int main(void) {
  Arena arena = {0};
  const Function *f =
      module_function(read_llvm(&arena, function, strlen(function), &(ReadError){0}), "f");
  Refinement refinement = {.encoding = {.terms = terms_new(&arena), .index_width = 64, .vscale = 1},
                           .source = {.function = f},
                           .target = {.function = f}};
  if (refinement_encode(&refinement))
    abort();
  Batch *batch = batch_new(refinement.source.results[0].lanes[0].bits, isa_best());
  batch_sample(batch, &(Random){1});
  uint32_t inputs[2][BATCH_SIZE];
  for (int lane = 0; lane < BATCH_SIZE; lane++) {
    Assignment *values = assignment_new(&arena);
    batch_inputs(batch, lane, values);
    for (int i = 0; i < 2; i++)
      inputs[i][lane] =
          (uint32_t)assignment_get(values, refinement.inputs.items[i].bits->variable).word;
  }
  Lanes64 *native = compiled(&arena);
  uint32_t results[BATCH_SIZE];
  double start = clock_seconds();
  for (int round = 0; round < ROUNDS; round++)
    batch_run(batch);
  double middle = clock_seconds();
  for (int round = 0; round < ROUNDS; round++)
    native(results, inputs[0], inputs[1]);
  double end = clock_seconds();
  for (int lane = 0; lane < BATCH_SIZE; lane++)
    if (results[lane] != batch_result(batch, lane).word)
      abort();
  double millions = (double)(BATCH_SIZE * ROUNDS) / 1e6;
  printf("batched: %.0f million inputs a second; clang -O2 -march=native: %.0f million, %.1f times "
         "that\n",
         millions / (middle - start), millions / (end - middle), (middle - start) / (end - middle));
  batch_free(batch);
  arena_free(&arena);
  return 0;
}
