// Proves a loop for every number of trips, in MODE_ALIGNED.
//
// The source makes one trip, from values that stand for those of any trip. The target's loop must
// keep step with it: each value that it carries is guessed to follow from one that the source
// carries, which is checked on entry and again at the end of the trip, and it must go round again
// only where the source does. So it ends if the source's does, and otherwise makes the same calls.
// A guess that fails is struck from the plan, and the pair is encoded again.
#include "oracle/align/align.h"
#include "oracle/exec/activation.h"
#include "oracle/memory/plan.h"
#include "oracle/term/paths.h"

enum { SHAPE_DEPTH = 4 };

// What earlier encodings have shown of one carried value.
typedef struct {
  enum { CHANGES_MAYBE, CHANGES_NEVER, CHANGES_SURELY } changes;
  bool changes_object, may_be_poison, may_be_negative;
  Taint taint;
  uint64_t shape;  // of the way in which it is updated
  uint32_t failed; // how many of the source's values it has turned out not to follow
} Knowledge;

// How a value of the target follows from one of the source.
typedef struct {
  uint32_t source;
  enum { RELATION_EQUAL, RELATION_SIGN_EXTENDS, RELATION_ZERO_EXTENDS, RELATIONS } kind;
} Relation;

typedef struct {
  CarriedValues carried;
  LIST(Knowledge *) knowledge;
  LIST(const Relation *) relations; // in the target; NULL for a value that follows from none
  Taint *head_taints;
  uint32_t promise; // promise_to_end
} Loop;

static Lane related(const Relation *relation, Lane source, uint32_t width) {
  source.bits = term_resize(source.bits, width, relation->kind == RELATION_SIGN_EXTENDS);
  return source;
}

static uint64_t shape_of(Term term, Term own, uint32_t depth) {
  if (term == own || term_is_constant(term) || !term->arity || !depth || term->op == TERM_APPLY)
    return term == own ? 1 : term_is_constant(term) ? (uint64_t)bits_to_int(term->value) << 2 : 2;
  if (term->op == TERM_ZEXT || term->op == TERM_SEXT || (term->op == TERM_EXTRACT && !term->parameter))
    return shape_of(term->args[0], own, depth);
  uint64_t sum = 0;
  for (uint32_t i = term->op == TERM_ITE; i < term->arity; i++)
    sum += hash_bytes(&(uint64_t){shape_of(term->args[i], own, depth - 1)}, sizeof sum, 0);
  return hash_bytes(&sum, sizeof sum, term->op);
}

static Term fresh(Step *step, uint32_t width, Sampling sampling) {
  return term_variable(step->terms, (Variable){VARIABLE_INPUT, width, "on any trip", sampling});
}

static Lane any_value(Step *step, const Loop *loop, uint32_t index) {
  const Carried *value = &loop->carried.items[index];
  Knowledge *known = loop->knowledge.items[index];
  if (known->changes == CHANGES_NEVER)
    return value->entry;
  bool guesses = aligner_tactics(step->run->encoding->aligner) & TACTIC_INVARIANTS;
  uint32_t width = value->entry.bits->width;
  known->may_be_poison |= guesses && !step_refutes(step, value->entry.poison, PROOF_GLANCE) &&
                          !aligner_failure(step->run->encoding->aligner);
  known->may_be_negative |=
      guesses && (value->entry.block || width < 8 || value->type->kind == TYPE_FLOAT ||
                  (!step_refutes(step, term_and_not(term_negative(value->entry.bits), value->entry.poison), PROOF_GLANCE) &&
                   !aligner_failure(step->run->encoding->aligner)));
  Lane head = {guesses && !known->may_be_negative ? term_zext(fresh(step, width - 1, SAMPLE_INTEGER), width)
                                                  : fresh(step, width, SAMPLE_INTEGER),
               .block = value->entry.block};
  if (head.block && known->changes_object)
    head = memory_any_pointer(step, value->type, &loop->carried);
  head.poison = guesses && !known->may_be_poison ? term_bool(step->terms, false) : fresh(step, 1, SAMPLE_RARE);
  return head;
}

static bool may_relate(const Relation *relation, const Carried *source, const Carried *target) {
  uint32_t from = source->entry.bits->width, to = target->entry.bits->width;
  if (!source->entry.block != !target->entry.block)
    return false;
  return relation->kind == RELATION_EQUAL ? from >= to : from < to && !source->entry.block;
}

// Lower is likelier.
static uint32_t rank_of(const Loop *source, const Loop *target, uint32_t index, const Relation *relation) {
  const Carried *from = &source->carried.items[relation->source], *to = &target->carried.items[index];
  bool is_taken = false;
  for (uint32_t i = 0; i < index; i++)
    is_taken |= target->relations.items[i] && target->relations.items[i]->source == relation->source;
  bool starts_alike = related(relation, from->entry, to->entry.bits->width).bits == to->entry.bits;
  bool moves_alike = source->knowledge.items[relation->source]->shape == target->knowledge.items[index]->shape;
  return 8U * !starts_alike + 4U * !moves_alike + 2U * (from->entry.bits->width != to->entry.bits->width) + is_taken;
}

static const Relation *guess_relation(Step *step, const Loop *source, const Loop *target, uint32_t index) {
  enum { RANKS = 16, MOST_REFUSALS = 4 };
  const Carried *to = &target->carried.items[index];
  uint32_t to_pass = target->knowledge.items[index]->failed, refusals = 0;
  for (uint32_t rank = 0; rank < RANKS; rank++)
    for (uint32_t i = 0; i < source->carried.count * RELATIONS && refusals < MOST_REFUSALS; i++) {
      Relation relation = {i / RELATIONS, i % RELATIONS};
      const Carried *from = &source->carried.items[relation.source];
      if (!may_relate(&relation, from, to) || rank_of(source, target, index, &relation) != rank)
        continue;
      Term differs = memory_is_no_substitute(step, related(&relation, from->entry, to->entry.bits->width), to->entry);
      if (term_is_true(differs))
        continue;
      if (!step_refutes(step, differs, PROOF_LIKELY))
        refusals++;
      else if (to_pass-- == 0)
        return ARENA_COPY(step->arena, &relation, 1);
    }
  return NULL;
}

static void start_values(Step *step, Loop *loop, const Loop *source) {
  for (uint32_t i = 0; i < loop->carried.count; i++) {
    Carried *value = &loop->carried.items[i];
    bool follows = source && loop->knowledge.items[i]->changes != CHANGES_NEVER &&
                   !aligner_failure(step->run->encoding->aligner);
    const Relation *relation = follows ? guess_relation(step, source, loop, i) : NULL;
    LIST_PUSH(step->arena, loop->relations, relation);
    value->taint |= loop->knowledge.items[i]->taint;
    value->head = relation ? related(relation, source->carried.items[relation->source].head,
                                     value->entry.bits->width)
                           : any_value(step, loop, i);
  }
}

// Whether the proof is still on, and this claim is what stands in its way.
static bool is_open(Step *step, Term claim) {
  Aligner *aligner = step->run->encoding->aligner;
  return !step_refutes(step, claim, PROOF_LIKELY) && !aligner_failure(aligner);
}

// Strikes from the plan what this trip has not kept.
static void check_own_value(Step *step, const Carried *value, Knowledge *known, Knowledge *revised) {
  Lane head = value->head, back = value->back;
  bool is_same = back.bits == head.bits && back.block == head.block && back.poison == head.poison;
  if (known->changes == CHANGES_NEVER || (known->changes == CHANGES_MAYBE && is_same)) {
    revised->changes = is_same ? CHANGES_NEVER : CHANGES_SURELY;
    return;
  }
  if (head.block && !known->changes_object)
    revised->changes_object = back.block != head.block &&
                              !step_refutes(step, term_and_not(term_ne(back.block, head.block), back.poison), PROOF_GLANCE);
  else if (head.block && !memory_block_is_among(step, back.block, head.block))
    aligner_stop(step->run->encoding->aligner, "a pointer that a loop moves from object to object");
  if (term_is_false(head.poison))
    revised->may_be_poison |= is_open(step, back.poison);
  if (head.bits->op == TERM_ZEXT)
    revised->may_be_negative |= is_open(step, term_and_not(term_negative(back.bits), back.poison));
}

static bool follows_still(Step *step, const Loop *source, const Carried *value, const Relation *relation) {
  Lane expected = source->carried.items[relation->source].back;
  if (!expected.bits)
    return true;
  Term differs = memory_is_no_substitute(step, related(relation, expected, value->back.bits->width), value->back);
  return step_refutes(step, differs, PROOF_NEEDED) || aligner_failure(step->run->encoding->aligner);
}

static void check_values(Step *step, Loop *loop, const Loop *source) {
  Knowledge *revised = ARENA_ARRAY(step->arena, Knowledge, loop->carried.count);
  for (uint32_t i = 0; i < loop->carried.count; i++) {
    const Carried *value = &loop->carried.items[i];
    Knowledge *known = loop->knowledge.items[i];
    revised[i] = *known;
    if (!loop->relations.items[i])
      check_own_value(step, value, known, &revised[i]);
    else if (!follows_still(step, source, value, loop->relations.items[i]))
      revised[i].failed++;
    revised[i].taint |= value->taint;
  }
  for (uint32_t i = 0; i < loop->carried.count; i++) {
    Knowledge *known = loop->knowledge.items[i];
    const Carried *value = &loop->carried.items[i];
    if (revised[i].changes != known->changes || revised[i].changes_object != known->changes_object ||
              revised[i].may_be_poison != known->may_be_poison || revised[i].failed != known->failed ||
              revised[i].may_be_negative != known->may_be_negative ||
              revised[i].taint & ~loop->head_taints[i])
      memory_replan(step);
    *known = revised[i];
    if (!known->shape)
      known->shape = shape_of(value->back.bits, value->head.bits, SHAPE_DEPTH);
  }
}

static bool is_entered_by_head(const Activation *activation, const BlockOrder *body) {
  LIST_EACH (part, *body)
    if (activation->waiting[part->head].count || !is_entered_by_head(activation, &part->body))
      return false;
  return true;
}

static bool has_progress_mark(const Function *function, const Component *part, BlockId head) {
  const Instr *last = LIST_LAST(function->blocks.items[part->head].instrs);
  bool has_mark = false;
  LIST_EACH (successor, last->successors)
    has_mark |= successor->block == head && last->attributes && last->attributes->flags & CALL_MUSTPROGRESS;
  LIST_EACH (inner, part->body)
    has_mark |= has_progress_mark(function, inner, head);
  return has_mark;
}

// How strongly the loop is promised to end: not at all, unless it keeps making calls, or surely.
static uint32_t promise_to_end(const Step *step, const Component *loop) {
  uint32_t flags = memory_promises(step);
  return flags & CALL_WILLRETURN ? 2
                                 : flags & CALL_MUSTPROGRESS || has_progress_mark(step->function, loop, loop->head);
}

void induct_on_loop(Activation *activation, const Component *component) {
  Step *step = &activation->step;
  Aligner *aligner = step->run->encoding->aligner;
  const Block *head = &step->function->blocks.items[component->head];
  Edges *waiting = &activation->waiting[component->head];
  if (!is_entered_by_head(activation, &component->body))
    step_unsupported(step, "a loop with several entries");
  if (!waiting->count)
    return;
  step->instr = NULL;
  uint32_t count = head->parameters.count;
  Edge entry = merge_edges(step, *waiting, count);
  step->run->encoding->has_inducted = true;
  Loop *loop = ARENA_NEW(step->arena, Loop);
  uint32_t vscale = step->run->encoding->vscale;
  for (const Slot *slot = entry.arguments; slot < entry.arguments + count; slot++)
    for (uint32_t i = 0; i < slot->value.count; i++)
      LIST_PUSH(step->arena, loop->carried,
                (Carried){type_of_lane(slot->value.type, i, vscale), slot->value.lanes[i], .taint = slot->taint});
  uint64_t key = memory_key(step, head);
  LoopMemory *memory = memory_enter_loop(step, key, loop, &loop->carried);
  const Loop *source = memory_loop_partner(memory);
  loop->promise = promise_to_end(step, component);
  if (source && loop->promise > source->promise)
    aligner_stop(aligner, "only the target says that a loop ends");
  for (uint64_t i = 0; i < loop->carried.count; i++)
    LIST_PUSH(step->arena, loop->knowledge,
              plan_record(step->run->encoding->plan, (uint64_t[]){key, step_is_target(step), i + 1},
                          3 * sizeof key, sizeof(Knowledge)));
  start_values(step, loop, source);
  loop->head_taints = ARENA_ARRAY(step->arena, Taint, loop->carried.count);
  for (uint32_t i = 0; i < loop->carried.count; i++)
    loop->head_taints[i] = loop->carried.items[i].taint;
  memory_start_trip(step, memory, &loop->carried);
  Edge start = {step->reach, memory_save(step), ARENA_COPY(step->arena, entry.arguments, count)};
  Carried *next = loop->carried.items;
  for (Slot *slot = start.arguments; slot < start.arguments + count; slot++) {
    slot->value = step_new_lanes(step, slot->value.type);
    for (uint32_t i = 0; i < slot->value.count; i++, next++) {
      slot->value.lanes[i] = next->head;
      slot->taint |= next->taint;
    }
  }
  *waiting = (Edges){0};
  LIST_PUSH(step->arena, *waiting, start);
  execute_trip(activation, component);
  if (waiting->count) {
    step->instr = NULL;
    Edge back = merge_edges(step, *waiting, count);
    *waiting = (Edges){0};
    next = loop->carried.items;
    for (const Slot *slot = back.arguments; slot < back.arguments + count; slot++)
      for (uint32_t i = 0; i < slot->value.count; i++, next++) {
        next->back = slot->value.lanes[i];
        next->taint |= slot->taint;
      }
    memory_repeat_loop(step, memory, &loop->carried);
    check_values(step, loop, source);
  }
  memory_leave_loop(step);
}
