// Judges real pairs that the checker accepts, once the target has had one edit that shows in a run.
#include "tests/referee/stage.h"
#include "tests/referee/trial.h"

#include <err.h>
#include <glob.h>
#include <inttypes.h>
#include <llvm-c/Analysis.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { EDITS_TRIED = 10, INPUTS_TRIED = 40, INPUTS_KEPT = 8, SEARCH_MILLISECONDS = 10000 };

static bool change_operation(LLVMValueRef instruction) {
  static const LLVMOpcode pairs[][2] = {{LLVMAdd, LLVMSub},  {LLVMSub, LLVMAdd}, {LLVMMul, LLVMAdd},
                                        {LLVMAnd, LLVMOr},   {LLVMOr, LLVMAnd},  {LLVMXor, LLVMOr},
                                        {LLVMShl, LLVMLShr}, {LLVMLShr, LLVMShl}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    if (LLVMGetInstructionOpcode(instruction) != pairs[i][0])
      continue;
    LLVMBuilderRef builder =
        LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(instruction)));
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMReplaceAllUsesWith(instruction,
                           LLVMBuildBinOp(builder, pairs[i][1], LLVMGetOperand(instruction, 0),
                                          LLVMGetOperand(instruction, 1), "edited"));
    LLVMInstructionEraseFromParent(instruction);
    LLVMDisposeBuilder(builder);
    return true;
  }
  return false;
}

static bool change_constant(LLVMValueRef instruction) {
  bool may_change = LLVMIsABinaryOperator(instruction) || LLVMIsAICmpInst(instruction) ||
                    LLVMIsAStoreInst(instruction) || LLVMIsAPHINode(instruction) ||
                    LLVMIsAReturnInst(instruction);
  for (unsigned i = 0; may_change && i < (unsigned)LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    if (!LLVMIsAConstantInt(operand))
      continue;
    LLVMSetOperand(instruction, i, LLVMConstXor(operand, LLVMConstInt(LLVMTypeOf(operand), 1, 0)));
    return true;
  }
  return false;
}

static void swap_operands(LLVMValueRef instruction, unsigned first) {
  LLVMValueRef operand = LLVMGetOperand(instruction, first);
  LLVMSetOperand(instruction, first, LLVMGetOperand(instruction, first + 1));
  LLVMSetOperand(instruction, first + 1, operand);
}

static Edit edit_instruction(Random *random, LLVMValueRef instruction) {
  if (random_chance(random, 50) && change_constant(instruction))
    return EDIT_OTHER_NUMBER;
  if (change_operation(instruction))
    return EDIT_OTHER_OPERATION;
  if (LLVMIsAStoreInst(instruction) || LLVMIsAMemIntrinsic(instruction)) {
    LLVMInstructionEraseFromParent(instruction);
    return EDIT_DROP;
  }
  if (LLVMIsASelectInst(instruction) ||
      (LLVMIsABranchInst(instruction) && LLVMIsConditional(instruction))) {
    swap_operands(instruction, 1);
    return EDIT_CONDITION;
  }
  return EDIT_NONE;
}

static Edit edit_function(Arena *arena, Random *random, LLVMValueRef function) {
  LIST(LLVMValueRef) instructions = {0};
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      LIST_PUSH(arena, instructions, at);
  Edit edit = EDIT_NONE;
  for (int tries = 0; tries < 100 && !edit; tries++)
    edit = edit_instruction(random, instructions.items[random_below(random, instructions.count)]);
  return edit;
}

typedef struct {
  Arena *arena;
  Random random;
  const char *text, *function, *path; // the edited target is written to `path`
  Edit *found;
} Search;

static void search_for_edit(void *context, uint32_t index __attribute__((unused))) {
  Search *search = context;
  Staged *original = stage_function(search->arena, native_parse(search->text), search->function);
  // A second copy lies at other addresses, as each edited one will.
  Staged *copy = stage_function(search->arena, native_parse(search->text), search->function);
  LIST(uint64_t) seeds = {0};
  for (int i = 0; i < INPUTS_TRIED && seeds.count < INPUTS_KEPT; i++) {
    uint64_t seed = random_next(&search->random);
    uint64_t digest = stage_input(original, seed);
    if (digest && digest == stage_run(copy))
      LIST_PUSH(search->arena, seeds, seed);
  }
  for (int i = 0; seeds.count && i < EDITS_TRIED; i++) {
    LLVMModuleRef module = native_parse(search->text);
    Edit edit = edit_function(search->arena, &search->random,
                              LLVMGetNamedFunction(module, search->function));
    if (!edit || LLVMVerifyModule(module, LLVMReturnStatusAction, NULL))
      continue;
    native_write(module, search->path);
    Staged *edited = stage_function(search->arena, module, search->function);
    LIST_EACH (seed, seeds) {
      uint64_t before = stage_input(original, *seed);
      uint64_t after = stage_run(edited);
      // A run that fails may only have left the memory that the stage has, or its time.
      if (before && after && before != after) {
        *search->found = edit;
        return;
      }
    }
  }
}

static const char *read_text(Arena *arena, const char *path) {
  FILE *file = fopen(path, "r");
  char *bytes = NULL;
  if (!file || getdelim(&bytes, &(size_t){0}, '\0', file) < 0)
    err(2, "%s", path);
  fclose(file);
  const char *text = arena_string(arena, bytes);
  free(bytes);
  return text;
}

// `*function` is the one to report on, or NULL to be set to the first.
static Said check_function(Arena *arena, const Trial *trial, const char *source, const char *target,
                           const char **function) {
  json_t *reports = run_checker(arena, source, target, trial->options);
  Said said = SAID_NOTHING;
  for (size_t i = 0; i < json_array_size(reports); i++) {
    const char *name = report_text(json_array_get(reports, i), "name");
    if (!*function)
      *function = arena_string(arena, name);
    if (strcmp(name, *function) == 0)
      said = said_in(json_array_get(reports, i));
  }
  json_decref(reports);
  return said;
}

// Returns false if the pair is accepted but no edit could be shown to matter.
static bool judge_step(Arena *arena, Trial *trial, const char *source, uint32_t number) {
  const char *stem = arena_text(arena, source, strlen(source) - strlen(".src.ll"));
  const char *target = arena_format(arena, "%s.tgt.ll", stem);
  Search search = {arena, random_stream(trial->seed, number), read_text(arena, target)};
  Said before = check_function(arena, trial, source, target, &search.function);
  trial->counts[EDIT_NONE][0][before]++;
  if (before != SAID_PROVED && before != SAID_BOUNDED)
    return true;
  search.path = arena_format(arena, "%s/step-%d.tgt.ll", trial->out, getpid());
  search.found = shared_memory(sizeof *search.found);
  run_apart(1, search_for_edit, &search, SEARCH_MILLISECONDS);
  Edit edit = *search.found;
  munmap(search.found, sizeof *search.found);
  Said after = edit ? check_function(arena, trial, source, search.path, &search.function) : 0;
  if (edit)
    trial->counts[edit][1][after]++;
  // A pair that had a bound before the edit may still hold within it.
  if (edit && (after == SAID_PROVED || after == SAID_VACUOUS ||
               (after == SAID_BOUNDED && before == SAID_PROVED))) {
    const char *kept = record_failure(
        arena, trial,
        arena_format(arena, "step-%" PRIu64 "-%s", trial->seed, strrchr(stem, '/') + 1),
        arena_format(arena, "%s, but the edit shows in a run [%s]", said_name(after),
                     edit_name(edit)));
    write_text(arena_format(arena, "%s.src.ll", kept), read_text(arena, source));
    write_text(arena_format(arena, "%s.tgt.ll", kept), read_text(arena, search.path));
  }
  unlink(search.path);
  return edit;
}

void judge_damaged_steps(Trial *trial, const char *folder) {
  Arena arena = {0};
  glob_t sources;
  if (glob(arena_format(&arena, "%s/*.src.ll", folder), 0, NULL, &sources))
    errx(2, "%s has no file NAME.src.ll", folder);
  uint32_t unedited = 0;
  for (uint32_t i = trial->first; i < MIN(sources.gl_pathc, trial->first + trial->pairs); i++) {
    unedited += !judge_step(&arena, trial, sources.gl_pathv[i], i);
    arena_reset(&arena);
  }
  printf("%u accepted pairs had no edit that showed in a run\n", unedited);
  globfree(&sources);
  arena_free(&arena);
}
