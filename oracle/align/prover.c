// Refutes a claim by ever larger queries (query.h). On `sat` it looks deeper.
#include "oracle/align/query.h"
#include "oracle/ladder/goals.h"
#include "oracle/ladder/units.h"
#include "oracle/term/paths.h"

enum { WHOLE_DEPTH = 1000 };
static const Level levels[] = {
    {PROOF_GLANCE, 1, 400, 0, 0, 0, 60000},
    {PROOF_LIKELY, 1, 400, 0, 0, 0, 100000, true},
    {PROOF_GLANCE, 3, 1000, 12, 1, 0, 200000},
    {PROOF_LIKELY, 4, 2500, 30, 2, 2, 600000},
    {PROOF_NEEDED, 8, 6000, 80, 3, 6, 3000000},
    {PROOF_NEEDED, WHOLE_DEPTH, 30000, 400, 5, 40, 0},
    {PROOF_NEEDED, 8, 6000, 80, 3, 6, 3000000, .climbs = true},
    {PROOF_NEEDED, WHOLE_DEPTH, 30000, 400, 5, 40, 0, .climbs = true},
};
enum { FEW_TERMS = 100, QUICK_TURN = 80000, MOST_WASTED = 5000 };

// Linear arithmetic refutes at once or hardly at all, and its count of work says little of its
// time.
static const double LINEAR_SECONDS = 0.025, PATIENT_LINEAR_SECONDS = 0.4;

// Circuits settle most queries at once, and linear arithmetic most of those that they do not.
static Answer solve_abstractly(const Ladder *ladder, Term goal, bool is_patient,
                               Assignment *model) {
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
  bool is_worth_more =
      query->level->climbs || (effort > PROOF_GLANCE && query->inside.count <= FEW_TERMS);
  uint32_t strength = 1 + 2 * (uint32_t)(query->level - levels) + is_worth_more;
  Known *known = known_of(query, goal);
  if (known->answer != ANSWER_UNKNOWN || known->strength >= strength)
    return known->answer;
  bool is_patient = query->aligner->has_general && !query->aligner->is_guessing;
  if (!query->level->climbs)
    answer = refutes_by_cases(query, &ladder, whole, 0)
                 ? ANSWER_UNSAT
                 : solve_abstractly(&ladder, goal, is_patient, model);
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
  return !is_optional(level, effort) ||
         aligner->answers->wasted[aligner->is_guessing] < MOST_WASTED;
}

static Answer ask_at(Aligner *aligner, const Level *level, Term context, Term claim,
                     ProofEffort effort) {
  Query query = {aligner, level};
  Term goal = build_query(&query, context, claim);
  Answer answer = solve(&query, goal, effort);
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
