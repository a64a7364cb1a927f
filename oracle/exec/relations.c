// How each value that the target's loop carries follows from one that the source's carries.
#include "oracle/exec/loop.h"
#include "oracle/term/normalise.h"

enum { RANKS = 32, MOST_REFUSALS = 4 };

typedef enum {
  RELATION_EQUAL, // or truncates
  RELATION_SIGN_EXTENDS,
  RELATION_ZERO_EXTENDS,
  RELATION_IS_ZERO, // as a condition
  RELATION_IS_NOT_ZERO,
  // Two counters have gone the same number of strides from where they started.
  RELATION_KEEPS_PACE,
  RELATION_KEEPS_PACE_UNSIGNED,
  // The source's value is the sum, or the like, of several lanes.
  RELATION_GATHERS,
  RELATION_GATHERS_GREATEST,
  RELATIONS
} RelationKind;

struct Relation {
  uint32_t source;
  RelationKind kind;
};

typedef enum { AT_ENTRY, AT_HEAD, AT_BACK } Moment;

static Lane lane_at(const Loop *loop, uint32_t index, Moment moment) {
  const Carried *value = &loop->carried.items[index];
  return moment == AT_ENTRY ? value->entry : moment == AT_HEAD ? value->head : value->back;
}

static int64_t stride_of(const Loop *loop, uint32_t index) {
  return loop->knowledge.items[index]->stride;
}

static bool keeps_pace(Relation relation) {
  return relation.kind == RELATION_KEEPS_PACE || relation.kind == RELATION_KEEPS_PACE_UNSIGNED;
}

static bool tests(Relation relation) {
  return relation.kind == RELATION_IS_ZERO || relation.kind == RELATION_IS_NOT_ZERO;
}

static bool gathers(Relation relation) { return relation.kind >= RELATION_GATHERS; }

// What the target's value is by a relation that does not gather.
static Lane expected(const Loop *loop, uint32_t index, Relation relation, Moment moment) {
  Lane own = lane_at(loop, index, AT_ENTRY), lane = lane_at(loop->source, relation.source, moment);
  bool is_signed = relation.kind == RELATION_SIGN_EXTENDS || relation.kind == RELATION_KEEPS_PACE;
  if (tests(relation))
    return (Lane){term_xor(term_equals(lane.bits, 0),
                           term_like(own.bits, relation.kind == RELATION_IS_NOT_ZERO)),
                  lane.poison};
  lane.bits = term_resize(lane.bits, own.bits->width, is_signed);
  if (!keeps_pace(relation))
    return lane;
  Term start = term_resize(lane_at(loop->source, relation.source, AT_ENTRY).bits, own.bits->width,
                           is_signed);
  Term ratio = term_like(start, stride_of(loop, index) / stride_of(loop->source, relation.source));
  Term bits = term_add(term_mul(term_sub(lane.bits, start), ratio), own.bits);
  return (Lane){normalise(normaliser_new(bits->store), bits), term_or(lane.poison, own.poison),
                own.block};
}

// The lanes of a reduction are updated alike.
static bool is_in_group(const Loop *loop, uint32_t first, uint32_t index) {
  const Knowledge *a = loop->knowledge.items[first], *b = loop->knowledge.items[index];
  return a->shape == b->shape && a->gathers == b->gathers && !b->stride &&
         loop->carried.items[first].type == loop->carried.items[index].type;
}

static Term gather(TermOperator op, Relation relation, Term a, Term b) {
  if (op != TERM_SLT && op != TERM_ULT)
    return term_binary(op == TERM_SUB ? TERM_ADD : op, a, b);
  bool wants_greatest = relation.kind == RELATION_GATHERS_GREATEST;
  return term_ite(term_binary(op, a, b), wants_greatest ? b : a, wants_greatest ? a : b);
}

static Lane gathered(const Loop *loop, uint32_t first, Relation relation, Moment moment) {
  Lane all = lane_at(loop, first, moment);
  for (uint32_t i = first + 1; i < loop->carried.count; i++)
    if (is_in_group(loop, first, i)) {
      Lane lane = lane_at(loop, i, moment);
      all = (Lane){gather(loop->knowledge.items[first]->gathers, relation, all.bits, lane.bits),
                   term_or(all.poison, lane.poison)};
    }
  return all;
}

static Term is_broken(Step *step, const Loop *loop, uint32_t index, Relation relation,
                      Moment moment) {
  return gathers(relation)
             ? memory_is_no_substitute(step, lane_at(loop->source, relation.source, moment),
                                       gathered(loop, index, relation, moment))
             : memory_is_no_substitute(step, expected(loop, index, relation, moment),
                                       lane_at(loop, index, moment));
}

static bool may_gather(const Loop *loop, uint32_t index, Relation relation) {
  TermOperator op = loop->knowledge.items[index]->gathers;
  bool compares = op == TERM_SLT || op == TERM_ULT;
  bool may = loop->shape.factor && !stride_of(loop, index) &&
             !loop->carried.items[index].entry.block &&
             (compares || (relation.kind == RELATION_GATHERS && op >= TERM_AND && op <= TERM_MUL));
  uint32_t lanes = 0;
  for (uint32_t i = 0; may && i < loop->carried.count; i++) {
    may = i >= index || !is_in_group(loop, index, i);
    lanes += is_in_group(loop, index, i);
  }
  return may && lanes > 1;
}

// The source can take its undef to be one value of the target, but not two.
static bool is_spoken_for(const Loop *loop, uint32_t index, uint32_t source) {
  const Carried *value = &loop->source->carried.items[source];
  if (!((value->entry.bits->mentions | (value->back.bits ? value->back.bits->mentions : 0)) &
        VARIABLE_UNIFORM))
    return false;
  for (uint32_t i = 0; i < loop->carried.count; i++)
    if (i != index && loop->relations.items[i] && loop->relations.items[i]->source == source)
      return true;
  return false;
}

static bool may_relate(const Step *step, const Loop *loop, uint32_t index, Relation relation) {
  Lane from = lane_at(loop->source, relation.source, AT_ENTRY), to = lane_at(loop, index, AT_ENTRY);
  int64_t from_stride = stride_of(loop->source, relation.source),
          to_stride = stride_of(loop, index);
  bool widens = from.bits->width < to.bits->width;
  if (is_spoken_for(loop, index, relation.source))
    return false;
  if (keeps_pace(relation))
    return from_stride && to_stride && to_stride % from_stride == 0 &&
           (widens || relation.kind == RELATION_KEEPS_PACE) && is_rigid(step, loop, to.bits) &&
           is_rigid(step, loop, to.poison) && (!to.block || is_rigid(step, loop, to.block));
  if (tests(relation))
    return to.bits->width == 1 && !from.block && !from_stride &&
           (from.bits->width > 1 || relation.kind == RELATION_IS_ZERO);
  if (!from.block != !to.block || (from_stride && to_stride && from_stride != to_stride))
    return false;
  if (gathers(relation))
    return from.bits->width == to.bits->width && !from_stride && may_gather(loop, index, relation);
  return relation.kind == RELATION_EQUAL ? !widens : widens && !from.block;
}

// Lower is likelier.
static uint32_t rank_of(const Loop *loop, uint32_t index, Relation relation) {
  Lane from = lane_at(loop->source, relation.source, AT_ENTRY), to = lane_at(loop, index, AT_ENTRY);
  bool is_resized = from.bits->width != to.bits->width;
  if (gathers(relation))
    return 0;
  if (keeps_pace(relation))
    return 7U + is_resized + (from.block != to.block);
  bool is_taken = false;
  for (uint32_t i = 0; i < index; i++)
    is_taken |= loop->relations.items[i] && loop->relations.items[i]->source == relation.source;
  Lane start = expected(loop, index, relation, AT_ENTRY);
  bool starts_alike = start.bits == to.bits && start.block == to.block;
  bool moves_alike = stride_of(loop, index)
                         ? stride_of(loop, index) == stride_of(loop->source, relation.source)
                         : loop->source->knowledge.items[relation.source]->shape ==
                               loop->knowledge.items[index]->shape;
  return (starts_alike  ? 10U * (stride_of(loop, index) && !moves_alike)
          : moves_alike ? 4U + 4U * (term_is_constant(start.bits) != term_is_constant(to.bits))
                        : 12) +
         4U * !moves_alike + 2U * (is_resized && !tests(relation)) + tests(relation) + is_taken;
}

static const Relation *guess_relation(Step *step, const Loop *loop, uint32_t index) {
  uint32_t count = loop->source->carried.count * RELATIONS;
  uint32_t *ranks = ARENA_ARRAY(step->arena, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) {
    Relation relation = {i / RELATIONS, i % RELATIONS};
    ranks[i] = may_relate(step, loop, index, relation) ? rank_of(loop, index, relation) : RANKS;
  }
  uint32_t to_pass = loop->knowledge.items[index]->failed, refusals = 0;
  for (uint32_t rank = 0; rank < RANKS; rank++)
    for (uint32_t i = 0; i < count; i++) {
      Relation relation = {i / RELATIONS, i % RELATIONS};
      if (ranks[i] != rank || (refusals >= MOST_REFUSALS && !keeps_pace(relation)))
        continue;
      Term is_wrong = is_broken(step, loop, index, relation, AT_ENTRY);
      if (term_is_true(is_wrong))
        continue;
      if (!step_refutes(step, is_wrong, refusals ? PROOF_LIKELY : PROOF_NEEDED))
        refusals++;
      else if (to_pass-- == 0)
        return ARENA_COPY(step->arena, &relation, 1);
    }
  return NULL;
}

// The lanes are any that make up the source's value. Where it can, it solves for the first.
static void start_group(Step *step, Loop *loop, uint32_t first, const Relation *relation) {
  Lane whole = lane_at(loop->source, relation->source, AT_HEAD);
  for (uint32_t i = first; i < loop->carried.count; i++)
    if (is_in_group(loop, first, i)) {
      Variable lane = {VARIABLE_INPUT, whole.bits->width, "on any trip"};
      loop->carried.items[i].head = (Lane){term_variable(step->terms, lane), whole.poison};
      loop->relations.items[i] = relation;
    }
  TermOperator op = loop->knowledge.items[first]->gathers;
  Term *bits = &loop->carried.items[first].head.bits;
  if (op != TERM_ADD && op != TERM_SUB && op != TERM_XOR) {
    align_assume(
        step,
        term_or(whole.poison, term_eq(whole.bits, gathered(loop, first, *relation, AT_HEAD).bits)));
    return;
  }
  *bits = term_like(*bits, 0);
  *bits = term_binary(op == TERM_XOR ? op : TERM_SUB, whole.bits,
                      gathered(loop, first, *relation, AT_HEAD).bits);
}

bool relate_value(Step *step, Loop *loop, uint32_t index) {
  static const char *const verbs[RELATIONS] = {"is",
                                               "sign-extends",
                                               "zero-extends",
                                               "tells that zero is",
                                               "tells that zero is not",
                                               "keeps pace with",
                                               "keeps pace with",
                                               "and its like make up",
                                               "and its like make up"};
  const Relation *relation = loop->relations.items[index] = guess_relation(step, loop, index);
  if (!relation)
    return false;
  if (gathers(*relation))
    start_group(step, loop, index, relation);
  else
    loop->carried.items[index].head = expected(loop, index, *relation, AT_HEAD);
  note_invariant(step, arena_format(step->arena, "the target's %s %s the source's %s",
                                    loop->names.items[index], verbs[relation->kind],
                                    loop->source->names.items[relation->source]));
  return true;
}

// If the source never goes round again, the target's doing so has failed already.
bool keeps_relation(Step *step, const Loop *loop, uint32_t index) {
  const Relation *relation = loop->relations.items[index];
  for (uint32_t i = 0; i < index; i++)
    if (loop->relations.items[i] == relation)
      return true;
  return !lane_at(loop->source, relation->source, AT_BACK).bits ||
         step_refutes(step, is_broken(step, loop, index, *relation, AT_BACK), PROOF_NEEDED);
}
