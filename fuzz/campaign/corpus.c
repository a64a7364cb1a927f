#include "fuzz/campaign/corpus.h"

#include "fuzz/campaign/novelty.h"
#include "fuzz/generate/generate.h"
#include "fuzz/process/files.h"
#include "oracle/ir/verify.h"

#include <errno.h>
#include <unistd.h>

static const char *ground_folder(Arena *arena, const Plan *plan, const char *folder,
                                 uint32_t ground) {
  return arena_format(arena, "%s/%s", folder, plan->grounds.items[ground].vocabulary->name);
}

// What became of it is not stored, so all its operations count.
static uint64_t program_family(Arena *arena, const Module *program) {
  return trial_family(arena, &(Trial){program_subject(program), program_subject(program)});
}

static void load_file(Plan *plan, uint32_t ground, const char *path) {
  Arena arena = {0};
  size_t size;
  const char *bytes = file_read(&arena, path, &size);
  const Module *program = bytes ? unpack_program(&arena, (const uint8_t *)bytes, size) : NULL;
  if (program && program->language == plan->grounds.items[ground].vocabulary->language &&
      !module_verify(&arena, program) && program_subject(program))
    plan_keep(plan, ground, (Bytes){(uint8_t *)bytes, (uint32_t)size},
              program_family(&arena, program), 0);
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

const char *corpus_save(const Plan *plan, const char *folder, uint32_t ground, uint64_t sign,
                        Bytes packed) {
  Arena arena = {0};
  const char *path = arena_format(&arena, "%s/%016llx", ground_folder(&arena, plan, folder, ground),
                                  (unsigned long long)sign);
  const char *error = NULL;
  if (access(path, F_OK) != 0 && !file_write(path, packed.items, packed.count, false)) {
    error = arena_format(plan->arena, "cannot write %s: %s", path, strerror(errno));
    unlink(path);
  }
  arena_free(&arena);
  return error;
}
