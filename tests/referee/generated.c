// Judges generated pairs, a module of them at a time: makes them, has them checked, runs both sides
// and sets each verdict against the runs.
#include "tests/referee/trial.h"
#include "tests/referee/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  const char *name;
  Program (*write)(Writer *writer, uint32_t number);
  Input (*input)(Random *random, const Program *program, uint32_t index);
  Observation (*run)(Entry *entry, Cell *defined, Input input);
  const char *const *pipelines; // a module takes the next in turn; NULL is none
  uint32_t pipeline_count;
  bool has_long_loops;
} Family;

// The checker's own input follows the others.
enum { SOURCE, TARGET, REPLAY = INPUTS };

typedef struct {
  uint32_t number;
  Edit edit;
  Program sides[2];
  Said said;
  const json_t *report;
  bool has_replay;
  Input inputs[INPUTS + 1];
  Entry *entries[2];
} Pair;

// The child processes write this.
typedef struct {
  Observation seen[INPUTS + 1];
  uint32_t finished;
} Runs;

typedef struct {
  Arena *arena;
  Trial *trial;
  const Family *family;
  const char *passes;
  uint32_t count;
  Pair *pairs;
  int side; // the one being run
  Cell *defined;
  Runs *runs[2];
} Batch;

// A promise is judged as it was written, and passes might drop it.
static Edit choose_edit(const Batch *batch, Writer *counted) {
  if (batch->passes && random_chance(&counted->damage, 60))
    return EDIT_NONE;
  if (counted->sites[EDIT_LATE_FAULT] && random_chance(&counted->damage, 75))
    return EDIT_LATE_FAULT;
  for (;;) {
    Edit edit = random_below(&counted->damage, batch->passes ? EDIT_PROMISE_INSIDE : EDIT_COUNT);
    if (counted->sites[edit])
      return edit;
  }
}

static Pair make_pair(const Batch *batch, uint32_t number) {
  Random random = random_stream(batch->trial->seed, number);
  Writer fresh = {batch->arena, .random.state = random_next(&random)};
  fresh.damage.state = random_next(&random);
  Writer counted = fresh;
  Pair pair = {number};
  pair.sides[SOURCE] = pair.sides[TARGET] = batch->family->write(&counted, number);
  pair.edit = choose_edit(batch, &counted);
  for (int tries = 0; pair.edit && tries < 4; tries++) {
    Writer damaging = fresh;
    damaging.edit = pair.edit;
    damaging.site = random_below(&random, counted.sites[pair.edit]);
    damaging.damage.state = random_next(&random);
    pair.sides[TARGET] = batch->family->write(&damaging, number);
    if (strcmp(pair.sides[SOURCE].text, pair.sides[TARGET].text) != 0)
      break;
  }
  Program both = pair.sides[SOURCE];
  both.fault_trip = pair.sides[TARGET].fault_trip;
  for (uint32_t i = 0; i < INPUTS; i++)
    pair.inputs[i] = batch->family->input(&random, &both, i);
  return pair;
}

static LLVMModuleRef write_module(const Batch *batch, const Pair *pairs, uint32_t count, int side,
                                  const char *path) {
  Writer writer = {batch->arena};
  emit(&writer, "%s", shared_declarations(batch->arena));
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(batch->arena, writer.lines, pairs[i].sides[side].text);
  const char *text = joined_lines(&writer);
  write_text(path, text);
  LLVMModuleRef module = native_parse(text);
  if (side == TARGET && batch->passes)
    native_optimise(module, batch->passes);
  if (count == 1)
    native_optimise(module, "strip-dead-prototypes");
  if (count == 1 || (side == TARGET && batch->passes))
    native_write(module, path);
  return module;
}

static bool read_argument(const json_t *report, const char *name, uint32_t *value) {
  const char *text = report_text(json_object_get(report, "inputs"), name);
  char *end = NULL;
  *value = (uint32_t)strtoll(text, &end, 0);
  return !*end;
}

// Unless it is undefined, a closed program has one behaviour, so any fault in it must show.
static void plan_replay(Pair *pair) {
  const json_t *report = pair->report;
  Input *input = &pair->inputs[REPLAY];
  pair->has_replay = pair->said == SAID_WRONG && pair->sides[SOURCE].is_closed &&
                     report_text(report, "name")[0] == 'f' && pair->edit < EDIT_EARLY_END &&
                     read_argument(report, "%x", &input->x) &&
                     read_argument(report, "%y", &input->y);
}

static void take_reports(Batch *batch, const json_t *reports) {
  for (size_t i = 0; i < json_array_size(reports); i++) {
    const json_t *report = json_array_get(reports, i);
    const char *name = report_text(report, "name");
    const char *digits = name + strcspn(name, "0123456789");
    uint64_t index = strtoull(digits, NULL, 10) - batch->pairs[0].number;
    Said said = said_in(report);
    if (!*digits || index >= batch->count) {
      if (said >= SAID_VACUOUS) {
        printf("FAIL %s is %s, and belongs to no pair\n", name, said_name(said));
        batch->trial->failures++;
      }
      continue;
    }
    Pair *pair = &batch->pairs[index];
    if (said > pair->said || (said == pair->said && name[0] == 'f')) {
      pair->said = said;
      pair->report = report;
      plan_replay(pair);
    }
  }
}

// The inputs are calls in a row, so what one leaves in an internal global reaches the next.
static void run_pair(void *context, uint32_t index) {
  const Batch *batch = context;
  const Pair *pair = &batch->pairs[index];
  Runs *runs = &batch->runs[batch->side][index];
  for (uint32_t i = 0; i < INPUTS + (uint32_t)pair->has_replay; runs->finished = ++i)
    runs->seen[i] = batch->family->run(pair->entries[batch->side], batch->defined, pair->inputs[i]);
}

static void run_side(Batch *batch, LLVMModuleRef module, int side) {
  // Machine code keeps no promise, so a false one shows only once a pass has relied on it.
  for (Pair *pair = batch->pairs; side == TARGET && pair < batch->pairs + batch->count; pair++)
    if (pair->edit == EDIT_PROMISE_INSIDE)
      native_optimise_function(
          LLVMGetNamedFunction(module, arena_format(batch->arena, "f%u", pair->number)),
          "gvn,dse,adce");
  LLVMOrcLLJITRef code = native_load(module, world_symbols(batch->arena));
  for (Pair *pair = batch->pairs; pair < batch->pairs + batch->count; pair++)
    pair->entries[side] =
        (Entry *)native_address(code, arena_format(batch->arena, "f%u", pair->number));
  batch->defined = native_address(code, "defined");
  batch->side = side;
  batch->runs[side] = shared_memory(batch->count * sizeof(Runs));
  run_apart(batch->count, run_pair, batch, 250);
  native_unload(code);
}

// NULL, or how the runs on one input show that the target does not refine the source.
static const char *shown_by(const Batch *batch, uint32_t index, uint32_t input) {
  const Pair *pair = &batch->pairs[index];
  const Observation *source = &batch->runs[SOURCE][index].seen[input];
  const Runs *target = &batch->runs[TARGET][index];
  const char *part =
      input >= target->finished ? "whether they return" : difference(source, &target->seen[input]);
  if (!part && source->facts & pair->sides[TARGET].refuted_by)
    part = "a promise that only the target makes, and breaks";
  if (!part)
    return NULL;
  Input at = pair->inputs[input];
  return arena_format(batch->arena,
                      "the runs differ in %s (call %u: x=%d y=%d p=#%u q=#%u; results %d and %d)",
                      part, input + 1, (int32_t)at.x, (int32_t)at.y, at.p, at.q,
                      (int32_t)source->result, (int32_t)target->seen[input].result);
}

static const char *failure_of(const Batch *batch, uint32_t index, const char *shown) {
  const Pair *pair = &batch->pairs[index];
  uint32_t finished = batch->runs[SOURCE][index].finished;
  if (finished < INPUTS)
    return "the source did not return, which is the referee's fault";
  if (shown && !pair->edit)
    return arena_format(batch->arena, "LLVM or the referee is at fault, since %s", shown);
  if (pair->said == SAID_NOTHING || pair->said == SAID_OTHER)
    return "that is no verdict on a valid pair";
  if (pair->said == SAID_VACUOUS)
    return "the source is defined on the inputs that were run";
  if (shown &&
      (pair->said == SAID_PROVED || (pair->said == SAID_BOUNDED && !batch->family->has_long_loops)))
    return shown;
  if (pair->said == SAID_WRONG && !pair->edit)
    return "LLVM's passes alone made the target";
  if (!pair->has_replay || finished == REPLAY)
    return NULL;
  batch->trial->replayed++;
  return shown_by(batch, index, REPLAY) ? NULL : "the runs agree on the checker's own input";
}

// Whether a fault is one that LLVM makes on purpose can take longer to tell than the fault.
static void check_at_leisure(Batch *batch, Pair *pair) {
  const char *paths[2];
  for (int side = SOURCE; side <= TARGET; side++) {
    paths[side] =
        arena_format(batch->arena, "%s/again-%d.%d.ll", batch->trial->out, getpid(), side);
    native_discard(write_module(batch, pair, 1, side, paths[side]));
  }
  json_t *reports = run_checker(batch->arena, paths[SOURCE], paths[TARGET],
                                (char *const[]){"--timeout", "10", NULL});
  bool is_disputed = false, is_wrong = false;
  for (size_t i = 0; i < json_array_size(reports); i++) {
    is_disputed |= said_in(json_array_get(reports, i)) == SAID_DISPUTED;
    is_wrong |= said_in(json_array_get(reports, i)) == SAID_WRONG;
  }
  pair->said = is_disputed && !is_wrong ? SAID_DISPUTED : pair->said;
  json_decref(reports);
  unlink(paths[SOURCE]);
  unlink(paths[TARGET]);
}

static void judge_pair(Batch *batch, uint32_t index) {
  Arena *arena = batch->arena;
  Pair *pair = &batch->pairs[index];
  if (pair->said == SAID_WRONG && !pair->edit)
    check_at_leisure(batch, pair);
  const char *shown = NULL;
  for (uint32_t i = 0; i < INPUTS && !shown; i++)
    shown = shown_by(batch, index, i);
  batch->trial->counts[pair->edit][shown != NULL][pair->said]++;
  const char *failure = failure_of(batch, index, shown);
  if (!failure)
    return;
  const char *kind = report_text(pair->report, "kind");
  const char *stem =
      record_failure(arena, batch->trial,
                     arena_format(arena, "%s-%" PRIu64 "-%u", batch->family->name,
                                  batch->trial->seed, pair->number),
                     arena_format(arena, "%s%s%s, but %s [%s; %s]", said_name(pair->said),
                                  *kind ? " on " : "", kind, failure, edit_name(pair->edit),
                                  batch->passes ? batch->passes : "no passes"));
  native_discard(write_module(batch, pair, 1, SOURCE, arena_format(arena, "%s.src.ll", stem)));
  native_discard(write_module(batch, pair, 1, TARGET, arena_format(arena, "%s.tgt.ll", stem)));
}

static void judge_batch(Batch *batch, uint32_t first) {
  Arena *arena = batch->arena;
  batch->pairs = ARENA_ARRAY(arena, Pair, batch->count);
  for (uint32_t i = 0; i < batch->count; i++)
    batch->pairs[i] = make_pair(batch, first + i);
  LLVMModuleRef modules[2];
  const char *paths[2];
  for (int side = SOURCE; side <= TARGET; side++) {
    paths[side] = arena_format(arena, "%s/batch-%d.%s.ll", batch->trial->out, getpid(),
                               side == SOURCE ? "src" : "tgt");
    modules[side] = write_module(batch, batch->pairs, batch->count, side, paths[side]);
  }
  json_t *reports = run_checker(arena, paths[SOURCE], paths[TARGET], batch->trial->options);
  take_reports(batch, reports);
  for (int side = SOURCE; side <= TARGET; side++)
    run_side(batch, modules[side], side);
  for (uint32_t i = 0; i < batch->count; i++)
    judge_pair(batch, i);
  for (int side = SOURCE; side <= TARGET; side++) {
    munmap(batch->runs[side], batch->count * sizeof(Runs));
    unlink(paths[side]);
    native_discard(modules[side]);
  }
  json_decref(reports);
}

// A pair depends on the seed, its number and the size of a batch, wherever the run starts.
static void judge_family(Trial *trial, const Family *family) {
  Arena arena = {0};
  for (uint32_t first = trial->first, end = first + trial->pairs; first < end;) {
    uint64_t turn = trial->seed + first / trial->batch;
    Batch batch = {&arena, trial, family, family->pipelines[turn % family->pipeline_count],
                   MIN(trial->batch - first % trial->batch, end - first)};
    judge_batch(&batch, first);
    first += batch.count;
    arena_reset(&arena);
  }
  arena_free(&arena);
}

void judge_cell_programs(Trial *trial) {
  static const char *const pipelines[] = {
      NULL,
      "gvn,dse",
      NULL,
      "sroa,early-cse<memssa>,simplifycfg",
      NULL,
      "instcombine<no-verify-fixpoint>",
      NULL,
      "cgscc(inline,function-attrs),function(memcpyopt,dse)",
      NULL,
      "default<O2>",
      NULL,
      "inferattrs,ipsccp,globalopt,deadargelim,cgscc(function-attrs,argpromotion)",
      NULL,
      "require<globals-aa>,function(loop-mssa(licm),gvn,mldst-motion,sink,tailcallelim)",
      "inferattrs,function(memcpyopt,sroa,instcombine<no-verify-fixpoint>,jump-threading,dse,adce)",
  };
  judge_family(trial, &(Family){"cells", write_cell_program, cell_input, run_on_cells, pipelines,
                                COUNT_OF(pipelines)});
}

void judge_loop_programs(Trial *trial) {
  static const char *const pipelines[] = {
      NULL,
      "loop-mssa(loop-rotate,licm),simplifycfg",
      "loop(indvars,loop-deletion),instcombine<no-verify-fixpoint>",
      "loop(loop-rotate),loop-unroll<runtime;partial>",
      NULL,
      "loop(loop-rotate),loop-vectorize,simplifycfg",
      "loop(loop-rotate,loop-reduce)",
      "loop(loop-rotate,loop-idiom),gvn,loop-load-elim",
      "default<O2>",
  };
  judge_family(trial, &(Family){"loops", write_loop_program, array_input, run_on_arrays, pipelines,
                                COUNT_OF(pipelines), .has_long_loops = true});
}
