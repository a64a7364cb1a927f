#include "oracle/tensor/scope.h"

#include "oracle/dialects/dialects.h"
#include "oracle/tensor/state.h"

enum { CHOICES = VARIABLE_SOURCE_CHOICE | VARIABLE_TARGET_CHOICE, MOST_LISTED_INDEXES = 16 };

IndexScope scope_open(Step *step, Index sizes) {
  Tensors *tensors = tensors_of(step);
  const Run *run = step->run;
  IndexScope scope = {index_new(step, sizes.count),
                      sizes,
                      step->reach,
                      run->ub,
                      run->past_bound,
                      tensors->in_range,
                      run->notes.count,
                      step->terms->nodes.count};
  for (uint32_t i = 0; i < sizes.count; i++) {
    scope.at.items[i] = placeholder_new(step, sizes.items[i]->width);
    LIST_PUSH(step->arena, tensors->open, scope.at.items[i]);
  }
  Term within = index_within(step, scope.at, sizes);
  tensors->in_range = scope.in_range ? term_and(scope.in_range, within) : within;
  return scope;
}

void scope_abandon(Step *step, const IndexScope *scope) {
  tensors_of(step)->open.count -= scope->at.count;
  tensors_of(step)->in_range = scope->in_range;
}

static Term generalised(Step *step, TermMap *images, Term term) {
  return term && images->count ? term_substitute_variables(step->arena, images, CHOICES, term)
                               : term;
}

// Maps each new choice to a family of its own. Returns false if one is undef.
static bool generalise_choices(Step *step, const IndexScope *scope, TermMap *images) {
  const Tensors *tensors = tensors_of(step);
  for (uint32_t id = scope->first_term, end = step->terms->nodes.count; id < end; id++) {
    Term choice = step->terms->nodes.items[id];
    if (choice->op != TERM_VARIABLE || !(choice->mentions & CHOICES) ||
        term_map_get(&tensors->instances, choice))
      continue;
    if (choice->mentions & VARIABLE_UNDEF)
      return false;
    Variable description = *choice->variable;
    description.subject = generalised(step, images, description.subject);
    description.fallback = generalised(step, images, description.fallback);
    term_map_put(step->arena, images, choice,
                 instance_new(step, description, false, tensors->open));
    term_map_put(step->arena, &tensors_of(step)->instances, choice,
                 ARENA_NEW(step->arena, Instance));
  }
  return true;
}

typedef struct {
  const char *reason;
  Term when;
} Hazard;
typedef LIST(Hazard) Hazards;

// One for each reason.
static Hazards take_hazards(Step *step, const IndexScope *scope, TermMap *images) {
  Run *run = step->run;
  Hazards hazards = {0};
  for (const Note *note = run->notes.items + scope->notes;
       note < run->notes.items + run->notes.count; note++) {
    if (note->kind != NOTE_UB)
      continue;
    uint32_t i = 0;
    while (i < hazards.count && strcmp(hazards.items[i].reason, note->reason) != 0)
      i++;
    if (i == hazards.count)
      LIST_PUSH(step->arena, hazards, (Hazard){note->reason, term_bool(step->terms, false)});
    Term when = generalised(step, images, term_and(note->reach, note->condition));
    hazards.items[i].when = term_or(hazards.items[i].when, when);
  }
  run->notes.count = scope->notes;
  run->ub = scope->ub;
  return hazards;
}

// Whether it mentions a placeholder that is no open index, as what a loop carries is.
static bool depends_on_state(Step *step, Term term) {
  TermList variables = term_variables(step->arena, term, VARIABLE_BOUND);
  LIST_EACH (variable, variables) {
    const Instance *instance = instance_of(step, *variable);
    if (instance && instance->family->is_state)
      return true;
  }
  return false;
}

static bool reads_data(Step *step, Term term) {
  TermList subterms = term_subterms(step->arena, term);
  LIST_EACH (subterm, subterms)
    if ((*subterm)->op == TERM_APPLY)
      return true;
  return false;
}

// Some index is undefined just if one that the side may choose is. Where that depends on elements,
// the source does well to follow the target. Otherwise the last index is the likeliest.
static Index choose_index(Step *step, const IndexScope *scope, Term hazard) {
  bool is_shared = step->run->side == VARIABLE_TARGET_CHOICE || reads_data(step, hazard);
  Index at = index_new(step, scope->at.count);
  for (uint32_t i = 0; i < at.count; i++) {
    Term size = scope->sizes.items[i];
    at.items[i] = term_variable(
        step->terms,
        (Variable){.kind = step->run->side,
                   .width = size->width,
                   .name = is_shared ? "undefined index" : "index out of bounds",
                   .sampling = SAMPLE_UP_TO,
                   .sample_parameter = 3,
                   .fallback = term_is_open(size) ? NULL : term_sub(size, term_like(size, 1))});
    term_map_put(step->arena, &tensors_of(step)->instances, at.items[i],
                 ARENA_NEW(step->arena, Instance));
  }
  return at;
}

static void raise_at(Step *step, const IndexScope *scope, Hazards hazards, Index at) {
  Substitution substitution = substitution_of(step, scope->at, at);
  Term within = index_within(step, at, scope->sizes);
  LIST_EACH (hazard, hazards)
    step_ub_if(step, term_and(within, substitute(&substitution, hazard->when)), hazard->reason);
}

// More than MOST_LISTED_INDEXES if it is not known.
static uint64_t volume_of(Index sizes) {
  uint64_t volume = 1;
  LIST_EACH (size, sizes)
    volume =
        MIN(volume * (term_is_constant(*size) ? MIN((*size)->value.word, UINT32_MAX) : UINT32_MAX),
            UINT32_MAX);
  return volume;
}

static void raise_hazards(Step *step, const IndexScope *scope, Hazards hazards, Term any) {
  bool varies = false;
  LIST_EACH (placeholder, scope->at)
    varies |= depends_on(step, any, *placeholder);
  uint64_t volume = varies ? volume_of(scope->sizes) : 1;
  if (volume > (tensors_of(step)->open.count ? 1 : MOST_LISTED_INDEXES)) {
    raise_at(step, scope, hazards, choose_index(step, scope, any));
    return;
  }
  for (uint64_t position = 0; position < volume; position++) {
    Index at = index_new(step, scope->at.count);
    for (uint64_t i = at.count, rest = position; i-- > 0;) {
      uint64_t size = varies ? scope->sizes.items[i]->value.word : 1;
      at.items[i] = term_like(scope->at.items[i], (int64_t)(rest % size));
      rest /= size;
    }
    raise_at(step, scope, hazards, at);
  }
}

const char *scope_close(Step *step, const IndexScope *scope, Lane *values, uint32_t count) {
  TermMap images = {0};
  const char *fault = generalise_choices(step, scope, &images) ? NULL : "undef";
  if (step->reach != scope->reach ||
      (step->run->past_bound != scope->past_bound && term_is_open(step->run->past_bound)))
    fault = "a loop whose length differs from index to index";
  for (uint32_t i = 0; i < count; i++)
    values[i] = (Lane){generalised(step, &images, values[i].bits),
                       generalised(step, &images, values[i].poison)};
  Hazards all = take_hazards(step, scope, &images), possible = {0};
  Term any = term_bool(step->terms, false);
  LIST_EACH (hazard, all)
    if (!fault && !never_holds(step, hazard->when)) {
      LIST_PUSH(step->arena, possible, *hazard);
      any = term_or(any, hazard->when);
    }
  scope_abandon(step, scope);
  if (depends_on_state(step, any))
    fault = "undefined behaviour that depends on what is accumulated";
  if (!fault && possible.count)
    raise_hazards(step, scope, possible, any);
  return fault;
}

void scope_finish(Step *step, const IndexScope *scope, Lane *values, uint32_t count) {
  const char *fault = scope_close(step, scope, values, count);
  if (fault)
    step_unsupported(step, "%s, in %s", fault, step->instr->op->name);
}

static bool is_quiet(const Step *step, const Instr *instr) {
  const Dialect *dialect = op_dialect(instr->op);
  bool is_structured = instr->op->traits & TRAIT_FIELDS || dialect == &scf_dialect ||
                       dialect == &memref_dialect || dialect == &vector_dialect;
  if (dialect == &builtin_dialect || instr->successors.count ||
      (instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY) && !is_structured))
    return false;
  const ValueIds *lists[] = {&instr->operands, &instr->results};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    LIST_EACH (value, *lists[i])
      if (value_type(step->function, *value)->kind == TYPE_MEMREF &&
          !tensor_plan(step)->has_buffers)
        return false;
  LIST_EACH (region, instr->regions)
    LIST_EACH (inner, step->function->blocks.items[*region].instrs)
      if (!is_quiet(step, *inner))
        return false;
  return true;
}

bool regions_are_quiet(const Step *step) { return is_quiet(step, step->instr); }
