// Refutes a claim from its neighbourhood. A query holds the claim down to some depth, with a free
// variable for each value below that, and the premises and lemmas that speak of what it holds.
// Leaving things out only adds solutions, so `unsat` stands. On `sat` it looks deeper.
#include "oracle/align/aligner.h"
#include "oracle/align/choices.h"
#include "oracle/ladder/goals.h"
#include "oracle/ladder/units.h"
#include "oracle/term/paths.h"

typedef struct {
  ProofEffort effort;         // the least at which it is tried
  uint32_t depth, most_terms; // the depth counts cuts
  uint32_t premises, rounds;  // of taking in premises and lemmas
  uint32_t reach, resources;  // into definitions; of the solver
  bool opens_conditions;      // a condition within the claim counts as no cut
  bool climbs;                // it goes up the whole ladder
} Level;

enum { WHOLE_DEPTH = 1000 };
static const Level levels[] = {
    {PROOF_GLANCE, 1, 400, 0, 0, 0, 60000},     {PROOF_LIKELY, 1, 400, 0, 0, 0, 100000, true},
    {PROOF_GLANCE, 3, 1000, 12, 1, 0, 200000},  {PROOF_LIKELY, 4, 2500, 30, 2, 2, 600000},
    {PROOF_NEEDED, 8, 6000, 80, 3, 6, 3000000}, {PROOF_NEEDED, WHOLE_DEPTH, 30000, 400, 5, 40, 0},
    {PROOF_NEEDED, 8, 6000, 80, 3, 6, 3000000, .climbs = true}, {PROOF_NEEDED, WHOLE_DEPTH, 30000, 400, 5, 40, 0, .climbs = true},
};
enum { FACT_DEPTH = 2, FEW_TERMS = 100, QUICK_TURN = 80000, MOST_WASTED = 5000, MOST_BRANCHES = 2 };

// Linear arithmetic refutes at once or hardly at all, and its count of work says little of its time.
static const double LINEAR_SECONDS = 0.025, PATIENT_LINEAR_SECONDS = 0.4;

typedef struct {
  Aligner *aligner;
  const Level *level;
  Arena arena;
  TermMap inside, met, facts;
  TermList cone; // what was met, nearest first
  TermList roots, branches;
  Terms *copy;
  TermMap images;
  Map functions;
} Query;

static bool is_cut(const Aligner *aligner, Term term) {
  return term->op == TERM_APPLY || term_map_get(&aligner->cuts, term);
}

static void take_in(Query *query, Term root, uint32_t depth) {
  Arena *arena = &query->arena;
  if (term_map_get(&query->facts, root))
    return;
  term_map_put(arena, &query->facts, root, root);
  LIST_PUSH(arena, query->roots, root);
  TermList pending = {0}, deeper = {0};
  LIST_PUSH(arena, pending, root);
  for (uint32_t level = 0; pending.count; level++) {
    uint32_t admitted = level ? pending.count : 0;
    for (uint32_t next = 0; next < pending.count; next++) {
      Term term = pending.items[next];
      if (term_is_constant(term) || term_map_get(&query->inside, term))
        continue;
      if (!term_map_get(&query->met, term)) {
        term_map_put(arena, &query->met, term, term);
        LIST_PUSH(arena, query->cone, term);
      }
      bool is_opened = query->level->opens_conditions && depth && term->width == 1 &&
                       query->inside.count < query->level->most_terms;
      if (next >= admitted && !is_opened && is_cut(query->aligner, term)) {
        if (level < depth && query->inside.count < query->level->most_terms)
          LIST_PUSH(arena, deeper, term);
        continue;
      }
      term_map_put(arena, &query->inside, term, term);
      for (uint32_t i = 0; i < term->arity; i++)
        LIST_PUSH(arena, pending, term->args[i]);
    }
    pending = deeper;
    deeper = (TermList){0};
  }
}

static void take_in_facts(Query *query, Term context) {
  Aligner *aligner = query->aligner;
  const Level *level = query->level;
  for (uint32_t round = 0; round < level->rounds; round++) {
    TermList facts = premises_about(aligner, context, query->cone, level->premises * (round + 1));
    if (level->reach && aligner->lemmas && query->inside.count < level->most_terms)
      aligner->lemmas(aligner->lemma_context, query->cone, level->reach, &facts);
    LIST_EACH (term, query->cone) {
      Term fact = level->reach ? settle_choice(aligner, *term) : NULL;
      if (fact)
        LIST_PUSH(aligner->arena, facts, fact);
    }
    LIST_EACH (fact, facts)
      take_in(query, *fact, MAX(FACT_DEPTH, level->depth / 2));
  }
}

static void take_in_arithmetic(Query *query, Term context) {
  TermList lemmas = {0};
  add_arithmetic_lemmas(query->aligner, context, query->cone, &lemmas);
  LIST_EACH (lemma, lemmas)
    take_in(query, *lemma, 0);
}

static const void *copy_node(void *context, Term term) {
  Query *query = context;
  if (term_is_constant(term))
    return term_constant(query->copy, term->value);
  Variable unknown = {VARIABLE_INPUT, term->width, "value"};
  if (term->op == TERM_VARIABLE || term->op == TERM_APPLY) {
    unknown.sampling = term->variable->sampling;
    unknown.sample_parameter = term->variable->sample_parameter;
  }
  if (term->op == TERM_VARIABLE || !term_map_get(&query->inside, term))
    return term_variable(query->copy, unknown);
  TermNode shape = *term;
  for (uint32_t i = 0; i < term->arity; i++)
    shape.args[i] = term_map_get(&query->images, term->args[i]);
  if (term->op == TERM_APPLY) {
    shape.variable = map_get(&query->functions, &term->variable->index, sizeof(uint32_t));
    if (!shape.variable)
      shape.variable = term_function(query->copy, unknown);
    map_put(&query->arena, &query->functions, &term->variable->index, sizeof(uint32_t),
            shape.variable);
  }
  return term_build(&shape);
}

// The claim comes last, which is where the ladder looks for it.
static Term copy_query(Query *query) {
  query->copy = terms_new(&query->arena);
  LIST_EACH (term, query->cone)
    if (!term_map_get(&query->inside, *term))
      term_map_put(&query->arena, &query->images, *term, copy_node(query, *term));
  Term all = term_bool(query->copy, true);
  for (uint32_t i = query->roots.count; i-- > 0;)
    all = term_and(
        all, term_fold(&query->arena, &query->images, query->roots.items[i], copy_node, query));
  return all;
}

// Circuits settle most queries at once, and linear arithmetic most of those that they do not.
static Answer solve_abstractly(const Ladder *ladder, Term goal, bool is_patient, Assignment *model) {
  SolverLimits limits = ladder_limits(ladder, 0.5), quick = limits;
  if (!suits_linear_arithmetic(goal))
    return solve_abstract_circuit(goal, limits, model);
  quick.resources = limits.resources ? MIN(limits.resources, QUICK_TURN) : QUICK_TURN;
  Answer answer = solve_abstract_circuit(goal, quick, model);
  if (answer != ANSWER_UNKNOWN)
    return answer;
  bool is_exact;
  limits.seconds = MIN(limits.seconds, is_patient ? PATIENT_LINEAR_SECONDS : LINEAR_SECONDS);
  answer = solve_linear(goal, limits, &is_exact);
  if (answer == ANSWER_UNKNOWN || (answer == ANSWER_SAT && !is_exact))
    answer = solve_abstract_circuit(goal, ladder_limits(ladder, 0.5), model);
  return answer;
}

// A pass moves code across a branch, and then the two sides are one term on each of its arms.
static bool refutes_by_cases(const Query *query, const Ladder *ladder, Term goal, uint32_t first) {
  if (first == query->branches.count || ladder_is_spent(ladder))
    return false;
  Term branch = term_map_get(&query->images, query->branches.items[first]);
  SolverLimits quick = ladder_limits(ladder, 0.5);
  quick.resources = QUICK_TURN;
  for (int is_taken = 0; is_taken < 2; is_taken++) {
    TermMap known = {0};
    term_map_put(query->copy->arena, &known, branch, term_like(branch, is_taken));
    Term arm = term_and(is_taken ? branch : term_not(branch),
                        term_substitute(query->copy->arena, &known, goal));
    Term rest = propagate_units(ladder->normaliser, normalise(ladder->normaliser, arm));
    Answer answer = term_is_constant(rest)
                        ? term_is_true(rest) ? ANSWER_SAT : ANSWER_UNSAT
                        : solve_abstract_circuit(rest, quick, assignment_new(query->copy->arena));
    if (answer == ANSWER_SAT ||
        (answer == ANSWER_UNKNOWN && !refutes_by_cases(query, ladder, arm, first + 1)))
      return false;
  }
  return true;
}

// Those that select among the claim's values, nearest first.
static void find_branches(Query *query) {
  TermMap seen = {0};
  LIST_EACH (term, query->cone) {
    if ((*term)->op != TERM_ITE || !term_map_get(&query->inside, *term))
      continue;
    Term test = (*term)->args[0];
    if (query->branches.count < MOST_BRANCHES && !term_map_get(&seen, test) &&
        term_map_get(&query->aligner->branches, test))
      LIST_PUSH(&query->arena, query->branches, test);
    term_map_put(&query->arena, &seen, test, test);
  }
}

typedef struct {
  Answer answer;
  uint32_t strength; // of the hardest try
} Known;

static Known *known_of(Query *query, Term goal) {
  Answers *answers = query->aligner->answers;
  const void *key;
  size_t size = goal_key(&query->arena, goal, &key);
  Known *known = map_get(&answers->by_goal, key, size);
  if (!known)
    map_put(answers->arena, &answers->by_goal, key, size, known = ARENA_NEW(answers->arena, Known));
  return known;
}

// ANSWER_SAT is only a reason to look deeper.
static Answer solve(Query *query, Term goal, ProofEffort effort) {
  Ladder ladder = query->aligner->budget;
  uint32_t resources = query->level->resources;
  ladder.terms = query->copy;
  ladder.normaliser = normaliser_new(query->copy);
  ladder.resources = !ladder.resources || (resources && resources < ladder.resources)
                         ? resources
                         : ladder.resources;
  Assignment *model;
  Method method = ladder.method;
  ladder.method = METHOD_NO_SOLVER;
  Answer answer = ladder_exists(&ladder, goal, &model);
  ladder.method = method;
  if (answer != ANSWER_UNKNOWN)
    return answer;
  Term whole = goal;
  goal = propagate_units(ladder.normaliser, normalise(ladder.normaliser, goal));
  if (term_is_constant(goal))
    return term_is_true(goal) ? ANSWER_SAT : ANSWER_UNSAT;
  bool is_needed = query->level->effort == PROOF_NEEDED;
  bool is_worth_more = query->level->climbs || (effort > PROOF_GLANCE && query->inside.count <= FEW_TERMS);
  uint32_t strength = 1 + 2 * (uint32_t)(query->level - levels) + is_worth_more;
  Known *known = known_of(query, goal);
  if (known->answer != ANSWER_UNKNOWN || known->strength >= strength)
    return known->answer;
  bool is_patient = query->aligner->has_general && !query->aligner->is_guessing;
  if (!query->level->climbs)
    answer = refutes_by_cases(query, &ladder, whole, 0) ? ANSWER_UNSAT : solve_abstractly(&ladder, goal, is_patient, model);
  if (answer == ANSWER_UNKNOWN && is_worth_more)
    answer = ladder_exists(&ladder, goal, &model);
  *known = (Known){answer == ANSWER_SAT && !is_needed ? ANSWER_UNKNOWN : answer, strength};
  return answer;
}

static bool is_optional(const Level *level, ProofEffort effort) {
  return level->reach && effort < PROOF_NEEDED;
}

// Where deep queries keep failing, they are left to the claims that need them.
static bool is_worth_trying(const Aligner *aligner, const Level *level, ProofEffort effort) {
  return !is_optional(level, effort) || aligner->answers->wasted[aligner->is_guessing] < MOST_WASTED;
}

static Answer ask_at(Aligner *aligner, const Level *level, Term context, Term claim,
                       ProofEffort effort) {
  Query query = {aligner, level};
  take_in(&query, claim, level->depth);
  if (level->reach)
    find_branches(&query);
  take_in_arithmetic(&query, context);
  // The branches that lead here matter mostly for what they say of the claim's own values.
  if (level->rounds)
    take_in_facts(&query, context);
  take_in(&query, context, level->rounds ? MAX(FACT_DEPTH, level->depth / 2) : 0);
  if (level->effort == PROOF_NEEDED)
    take_in_facts(&query, context);
  if (level->rounds)
    take_in_arithmetic(&query, context);
  Answer answer = solve(&query, copy_query(&query), effort);
  uint32_t *wasted = &aligner->answers->wasted[aligner->is_guessing];
  if (is_optional(level, effort))
    *wasted = answer == ANSWER_UNSAT ? 0 : *wasted + query.inside.count;
  arena_free(&query.arena);
  return answer;
}

bool aligner_refutes(Aligner *aligner, Term context, Term claim, ProofEffort effort) {
  if (aligner->failure)
    return false;
  index_premises(aligner);
  if (paths_exclude(context, claim) || is_premise(aligner, context, claim))
    return true;
  for (const Level *level = levels; level < levels + COUNT_OF(levels); level++) {
    if (ladder_is_spent(&aligner->budget)) {
      aligner_stop(aligner, "the solver ran out of time");
      break;
    }
    if (level->effort > effort || !is_worth_trying(aligner, level, effort))
      continue;
    Answer answer = ask_at(aligner, level, context, claim, effort);
    if (answer == ANSWER_UNSAT)
      return true;
    if (answer == ANSWER_SAT && level->depth == WHOLE_DEPTH)
      break;
  }
  return false;
}

// A disjunction is refuted a part at a time.
static bool refutes_parts(Aligner *aligner, Term context, Term claim, ProofEffort effort) {
  if (aligner->failure)
    return false;
  index_premises(aligner);
  TermList pending = {0};
  TermMap seen = {0};
  LIST_PUSH(aligner->arena, pending, claim);
  while (pending.count) {
    Term part = pending.items[--pending.count];
    if (term_map_get(&seen, part) || is_premise(aligner, context, part))
      continue;
    term_map_put(aligner->arena, &seen, part, part);
    for (uint32_t i = 0; part->op == TERM_OR && i < part->arity; i++)
      LIST_PUSH(aligner->arena, pending, part->args[i]);
    if (part->op == TERM_OR)
      continue;
    if (!aligner_refutes(aligner, context, part, effort))
      return false;
    add_premise(aligner, context, part);
  }
  return true;
}

bool step_refutes(const Step *step, Term claim, ProofEffort effort) {
  Aligner *aligner = step->run->encoding->aligner;
  if (term_is_false(claim))
    return true;
  return aligner ? refutes_parts(aligner, step_live(step), claim, effort)
                 : paths_exclude(step_live(step), claim);
}

void align_assume(const Step *step, Term fact) {
  add_premise(step->run->encoding->aligner, step_live(step), term_not(fact));
}

void align_undefined_behaviour(Aligner *aligner, const Run *target) {
  Map shared = {0};
  LIST_EACH (note, aligner->source->notes)
    if (note->kind == NOTE_UB && !aligner->failure)
      map_put(aligner->arena, &shared, (Term[]){note->reach, note->condition}, 2 * sizeof(Term),
              note);
  LIST_EACH (note, target->notes)
    if (note->kind == NOTE_UB && !aligner->failure &&
        !map_get(&shared, (Term[]){note->reach, note->condition}, 2 * sizeof(Term)) &&
        !refutes_parts(aligner, note->reach, note->condition, PROOF_NEEDED))
      aligner_stop(aligner,
                   arena_format(aligner->arena, "ruling out that %s is undefined: %s",
                                note->instr ? note->instr->op->name : "the entry", note->reason));
}
