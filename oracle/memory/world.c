// What the two sides share, and what is asked of them once both have run.
#include "oracle/ir/libc.h"
#include "oracle/memory/side.h"

static void add_lemmas(void *context, TermList cone, uint32_t reach, TermList *lemmas) {
  LIST_EACH (term, cone)
    if ((*term)->op == TERM_APPLY && (*term)->variable->is_deferred) {
      add_read_lemmas(context, *term, reach, lemmas);
      add_release_lemmas(context, *term, lemmas);
    }
  add_address_lemmas(context, cone, lemmas);
}

// Compilers read these attributes off the arguments of a library function.
static void note_known_call(Memory *memory, const Function *function, const Instr *instr,
                            const char *name) {
  uint64_t digest = hash_bytes(name, strlen(name), instr->predicate);
  memory->known_calls += digest;
  bool is_passed_null = false;
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const Constant *constant = operand_constant(function, instr, i);
    is_passed_null |= constant && constant->kind == CONSTANT_ZERO;
  }
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    const ValueAttributes *own = attributes_of_parameter(instr->attributes, i);
    uint64_t inferred[] = {own->dereferenceable, own->flags & (VALUE_NONNULL | VALUE_NOUNDEF),
                           is_passed_null ? own->uncaptured : 0};
    digest = hash_bytes(inferred, sizeof inferred, digest);
  }
  memory->known_promises += digest;
}

void note_known_calls(Memory *memory, const Function *function) {
  if (map_get(&memory->entered, &function, sizeof function))
    return;
  map_put(memory->world->arena, &memory->entered, &function, sizeof function, function);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      bool is_hardware = (*instr)->atomicity.order ||
                         ((*instr)->flags & FLAG_VOLATILE && strstr((*instr)->op->name, ".intr."));
      const char *name = is_hardware                       ? (*instr)->op->name
                         : (*instr)->op->form == FORM_CALL ? (*instr)->symbol
                                                           : NULL;
      if (name && (is_hardware || is_known_callee(function->module, name)))
        note_known_call(memory, function, *instr, name);
    }
}

// A pass that leaves them all in place has used no more than their attributes.
static void doubt_known_calls(World *world) {
  for (int side = 0; side < 2 && world->sides[0]->known_calls != world->sides[1]->known_calls;
       side++)
    LIST_EACH (call, world->sides[side]->calls)
      if ((*call)->is_known)
        doubt_known_call(world, *call, (*call)->live);
  const Memory *target = world->sides[1];
  LIST_EACH (call, target->calls)
    if ((*call)->is_known && target->known_promises != world->sides[0]->known_promises)
      doubt_known_call(world, *call, term_and((*call)->live, target->step.run->ub));
}

void doubt_known_call(World *world, const Call *call, Term when) {
  if (!is_aligning(world) && !term_is_false(when))
    world_doubt(
        world, when,
        call->kind == CALL_OF_HARDWARE
            ? "LangRef lets some atomic operations and volatile copies be merged, split or dropped"
            : arena_format(world->arena, "@%s is a library function with no meaning here",
                           call->name));
}

World *world_new(Encoding *encoding, const Function *source, const Function *target) {
  Terms *terms = encoding->terms;
  World *world = ARENA_NEW(terms->arena, World);
  *world = (World){.terms = terms,
                   .arena = terms->arena,
                   .encoding = encoding,
                   .functions = {source, target},
                   .from_start = !target,
                   .width = layout_pointer_width(layout_of(source->module->data_layout), 0),
                   .unmatched = term_bool(terms, false),
                   .mismatched = term_bool(terms, false)};
  for (int side = 0; side < 2 && world->functions[side]; side++) {
    const Function *function = world->functions[side];
    world->parameter_count = MAX(world->parameter_count, function_parameters(function)->count);
  }
  encoding->source = target ? source : NULL;
  encoding->target = target;
  if (!encoding->plan)
    encoding->plan = ARENA_COPY(terms->arena, &(Plan){terms->arena}, 1);
  if (encoding->aligner)
    aligner_use_lemmas(encoding->aligner, add_lemmas, world);
  return world;
}

void memory_begin(World *world, Run *run) {
  Memory *memory = run->memory = ARENA_NEW(world->arena, Memory);
  const Function *source = world->functions[0];
  const Module *own = run->function->module;
  run->layout = layout_of((own->data_layout ? own : source->module)->data_layout);
  memory->world = world;
  memory->path = run->running = term_bool(world->terms, true);
  memory->step = run_step(run, memory->path);
  memory->state = ARENA_NEW(world->arena, MemoryState);
  *memory->state = (MemoryState){world_key(world, HISTORY_START), world_key(world, 0),
                                 term_word(world->terms, world->width, 0)};
  world->sides[world->sides[0] != NULL] = memory;
  if (!call_attributes_equal(&source->attributes, &run->function->attributes) &&
      is_library_function(source->name))
    world_doubt(
        world, term_bool(world->terms, true),
        "the function is one of the C library's, whose attributes compilers take for granted");
}

const Layout *memory_layout(const Step *step) { return step->run->layout; }

Term world_unknown(World *world, Variable description, Term a, Term b, Term c) {
  uint64_t key[] = {hash_bytes(description.name, strlen(description.name), 0), description.width,
                    a->width, b ? b->width : 0, c ? c->width : 0};
  const Variable *function = map_get(&world->unknowns, key, sizeof key);
  if (!function) {
    function = term_function(world->terms, description);
    map_put(world->arena, &world->unknowns, key, sizeof key, function);
  }
  return term_apply(function, a, b, c);
}

Term world_rarely(World *world, const char *name, Term a, Term b, Term c) {
  return world_unknown(world, (Variable){.width = 1, .name = name, .sampling = SAMPLE_RARE}, a, b,
                       c);
}

void world_doubt(World *world, Term when, const char *reason) {
  if (!term_is_false(when) && !is_aligning(world))
    LIST_PUSH(world->arena, world->doubts, (Doubt){when, reason});
}

void memory_doubt(const Step *step, const char *reason) {
  world_doubt(step_memory(step)->world, step_live(step), reason);
}

void fail_if(Step *step, Term condition, Term *kind, const char *what) {
  Aligner *aligner = step->run->encoding->aligner;
  if (!aligner)
    *kind = term_or(*kind, term_and(step_live(step), condition));
  else if (!step_refutes(step, condition, PROOF_NEEDED))
    aligner_stop(aligner, what);
}

void suspect_if(Step *step, Term condition, const char *reason) {
  if (!step_is_target(step))
    return;
  step_ub_if(step, condition, reason);
  world_doubt(step_memory(step)->world, term_and(step_live(step), condition), reason);
}

// Returns where the input makes it undefined.
static Term raise_by_input(Step *step, Term condition, uint64_t subject, const char *reason) {
  World *world = step_memory(step)->world;
  if (term_is_false(condition) || world->from_start)
    return term_like(condition, 0);
  Term live = term_and(step_live(step), condition);
  Term is_raised = world_rarely(world, reason, world_key(world, subject), NULL, NULL);
  step_ub_if(step, term_and(condition, is_raised), reason);
  if (!step_is_target(step))
    world_doubt(world, live, reason);
  return term_and(live, is_raised);
}

void undefined_if_gained(Step *step, Term condition, uint64_t subject, const char *reason) {
  raise_by_input(step, condition, subject, reason);
}

void perhaps_undefined_if(Step *step, Term condition, uint64_t subject, const char *reason) {
  world_doubt(step_memory(step)->world, raise_by_input(step, condition, subject, reason), reason);
}

void replan(World *world) {
  world->encoding->plan->has_changed = true;
  if (world->encoding->aligner)
    aligner_stop(world->encoding->aligner, "the plan has changed");
}

void memory_replan(const Step *step) { replan(step_memory(step)->world); }

const char *world_bound(const World *world) { return world->bound; }

Doubts world_doubts(const World *world) { return world->doubts; }

TermList world_pairs(const World *world) { return world->pairs; }

Term world_facts(World *world) {
  return term_and(unknown_reads_agree(world), world_address_facts(world));
}

// Events are compared in order, but those with limited effects may commute, repeat or be dead.
static void doubt_order(Memory *source, Term unmatched) {
  uint32_t events = 0;
  LIST_EACH (call, source->calls)
    events += (*call)->is_event;
  uint32_t outside = NO_OTHER_WRITE | NO_INACCESSIBLE_WRITE;
  LIST_EACH (each, source->calls) {
    const Call *call = *each;
    doubt_narrowed_effect(call, unmatched);
    if (!call->is_event || call->kind != CALL_OF_FUNCTION || !call->attributes.bans)
      continue;
    bool may_be_dead = (call->attributes.bans & outside) == outside;
    for (uint32_t i = 0; may_be_dead && i < call->arguments.count; i++) {
      Term block = call->arguments.items[i].count ? call->arguments.items[i].lanes[0].block : NULL;
      if (!block || !argument_allows(call, i, true) || source->releases.count)
        continue;
      bool is_unseen = term_is_zero(block);
      LIST_EACH (target, *block_targets(source, block))
        is_unseen |= target_is_local(target) || target_id(target) == ID_INTEGER ||
                     (target->object &&
                      (target->object->is_constant || is_written_whole(source, target->object)));
      may_be_dead = is_unseen;
    }
    if (events > 1 || may_be_dead)
      world_doubt(source->world, term_and(unmatched, call->live),
                  "a call whose memory effects are limited may have been moved or dropped");
  }
}

Term world_differs(World *world, Term *is_certain) {
  Memory *source = world->sides[0], *target = world->sides[1];
  Step step = target->step;
  Term running = step.run->running;
  step.run->running = term_bool(world->terms, true);
  compare_releases(&step);
  compare_locals(&step);
  step.run->running = running;
  LIST_EACH (call, source->calls)
    LIST_EACH (argument, (*call)->arguments)
      world_show_values(world, *argument, (*call)->live);
  doubt_known_calls(world);
  doubt_picked_owners(world);
  doubt_fixed_places(world);
  if (!term_is_false(world->unmatched))
    doubt_order(source, world->unmatched);
  LIST_EACH (call, source->calls)
    doubt_narrowed_effect(*call, world->mismatched);
  *is_certain = world->mismatched;
  return term_or(world->unmatched, world->mismatched);
}

// LangRef calls the sign of a zero under `nsz` insignificant, so it may not mean two uses to agree.
void world_show_values(World *world, Lanes values, Term when) {
  for (const Lane *lane = values.lanes; lane < values.lanes + values.count; lane++) {
    if (!(lane->bits->mentions & VARIABLE_SOURCE_CHOICE))
      continue;
    TermList choices = term_variables(world->arena, lane->bits, VARIABLE_SOURCE_CHOICE);
    LIST_EACH (choice, choices) {
      if (strcmp((*choice)->variable->name, SIGN_OF_ZERO) != 0)
        continue;
      Term subject = (*choice)->variable->subject;
      Term is_zero = term_and(when, term_equals(term_trunc(subject, subject->width - 1), 0));
      Term earlier = term_map_get(&world->shown_signs, *choice);
      if (earlier)
        world_doubt(world, term_or(earlier, is_zero),
                    "it is unclear whether the uses of a zero under nsz must agree on its sign");
      term_map_put(world->arena, &world->shown_signs, *choice,
                   earlier ? term_or(earlier, is_zero) : is_zero);
    }
  }
}
