#include "fuzz/campaign/corpus.h"

#include "fuzz/coverage/discover.h"
#include "fuzz/generate/generate.h"
#include "oracle/ir/verify.h"
#include "oracle/process/files.h"
#include "oracle/support/clock.h"

#include <errno.h>
#include <unistd.h>

static const char *ground_folder(Arena *arena, const Plan *plan, const char *folder,
                                 uint32_t ground) {
  return arena_format(arena, "%s/%s", folder, plan->grounds.items[ground].vocabulary->name);
}

static void load_file(Plan *plan, uint32_t ground, const char *path) {
  Arena arena = {0};
  size_t size;
  const char *bytes = file_read(&arena, path, &size);
  const Module *program = bytes ? unpack_program(&arena, (const uint8_t *)bytes, size) : NULL;
  if (program && program->language == plan->grounds.items[ground].vocabulary->language &&
      !module_verify(&arena, program) && program_subject(program))
    plan_keep(plan, ground, (Bytes){(uint8_t *)bytes, (uint32_t)size}, 0);
  arena_free(&arena);
}

const char *corpus_load(Plan *plan, const char *folder) {
  for (uint32_t ground = 0; ground < plan->grounds.count; ground++) {
    const char *path = ground_folder(plan->arena, plan, folder, ground);
    if (!folder_make(plan->arena, path))
      return arena_format(plan->arena, "cannot keep a corpus in %s: %s", path, strerror(errno));
    Strings files = folder_entries(plan->arena, path);
    LIST_EACH (file, files)
      load_file(plan, ground, *file);
    // A run that goes on from an earlier one should not repeat its programs.
    plan->seed += files.count;
  }
  return NULL;
}

static void trace_keepers(Plan *plan, const Tool *tool, const Keeper *keepers, uint32_t count) {
  Arena arena = {0};
  Module **programs = ARENA_ARRAY(&arena, Module *, count);
  for (uint32_t i = 0; i < count; i++)
    programs[i] = unpack_program(&arena, keepers[i].packed.items, keepers[i].packed.count);
  Blocks reached = blocks_reached(&arena, plan->coverage, tool,
                                  plan_unknown_blocks(&arena, plan, 0, true), programs, count);
  LIST_EACH (block, reached)
    plan_learn_sign(plan, *block, 0);
  arena_free(&arena);
}

void corpus_trace(Plan *plan, const Tool *tool, double deadline) {
  for (uint32_t ground = 0; plan->coverage && ground < plan->grounds.count; ground++) {
    Keepers keepers = plan->lore[ground].keepers;
    for (uint32_t i = 0; i < keepers.count && clock_seconds() < deadline; i += LARGEST_BATCH)
      trace_keepers(plan, tool, keepers.items + i, MIN(keepers.count - i, LARGEST_BATCH));
  }
}

// A block's number holds for one build, so the build is a part of the name.
const char *corpus_save(const Plan *plan, const char *folder, uint32_t ground, uint64_t sign,
                        Bytes packed) {
  Arena arena = {0};
  const char *path =
      arena_format(&arena, "%s/%016llx", ground_folder(&arena, plan, folder, ground),
                   (unsigned long long)(sign ^ (plan->coverage ? plan->coverage->build : 0)));
  const char *error = NULL;
  if (access(path, F_OK) != 0 && !file_write(path, packed.items, packed.count, false)) {
    error = arena_format(plan->arena, "cannot write %s: %s", path, strerror(errno));
    unlink(path);
  }
  arena_free(&arena);
  return error;
}
