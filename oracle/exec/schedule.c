#include "oracle/exec/schedule.h"

#include "oracle/align/align.h"
#include "oracle/ir/module.h"
#include "oracle/memory/plan.h"

#include <math.h>
#include <stdlib.h>

enum { BUCKETS = 128, MOST_COMPARED = 400, LONGEST_CHAIN = 70 };
enum { LARGEST_FACTOR = 64, MOST_PEELED = 8 };

// Wide loops do at least this much more in a trip.
static const double wide_ratio = 1.5;
static const double nearly_same = 1.28; // of a likeness, which is at most 1.3

typedef LIST(const Instr *) Instrs;

typedef struct {
  const Function *function;
  const Component *component;
  uint32_t depth, turn; // the second is its place in the order of execution
  bool has_inner_loops;
  Instrs instrs; // from the head on, but for plain branches
  uint32_t head_size;
  uint32_t profile[BUCKETS]; // how often it has each operation, callee and constant
  uint32_t exits;
  bool has_fixed_limit;
  uint32_t orderings, widest; // of the tests that leave it: those of order, and the most bits
  double work;                // in lanes
  uint32_t stride;            // the shortest of its counters, or 0
  int64_t start;              // the constant that is added to that counter's first value
  uint32_t scoped;            // accesses with `!noalias`
} Outline;
typedef LIST(Outline) Outlines;

static Schedule *record_of(Plan *plan, const Function *function, BlockId head) {
  const Block *key = &function->blocks.items[head];
  return plan_record(plan, &key, sizeof key, sizeof(Schedule));
}

static bool is_named(const Instr *instr, const char *part) { return strstr(instr->op->name, part); }

static const Constant *word_constant(const Function *function, ValueId value) {
  const Constant *constant = value_of(function, value)->constant;
  return constant && constant->kind == CONSTANT_BITS && constant->bits.width <= 64 ? constant
                                                                                   : NULL;
}

// Goes back from `*value` through sums with constants, at most to `parameter`, and adds those up.
static uint64_t constant_part(const Function *function, ValueId parameter, ValueId *value) {
  uint64_t sum = 0;
  for (int link = 0; link < LONGEST_CHAIN && *value != parameter; link++) {
    const Instr *instr = value_of(function, *value)->instr;
    bool is_sum =
        instr && instr->operands.count == 2 && (is_named(instr, ".add") || is_named(instr, ".sub"));
    const Constant *constant = is_sum ? word_constant(function, instr->operands.items[1]) : NULL;
    if (!constant)
      break;
    uint64_t amount = (uint64_t)bits_to_int(constant->bits);
    sum += is_named(instr, ".add") ? amount : -amount;
    *value = instr->operands.items[0];
  }
  const Constant *first = word_constant(function, *value);
  return first ? sum + (uint64_t)bits_to_int(first->bits) : sum;
}

static int64_t start_of_counter(const Outline *outline, uint32_t index) {
  const Function *function = outline->function;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    for (uint32_t i = 0; block->instrs.count && i < LIST_LAST(block->instrs)->successors.count;
         i++) {
      const Successor *edge = &LIST_LAST(block->instrs)->successors.items[i];
      if (edge->block == outline->component->head && !component_has(outline->component, id))
        return (int64_t)constant_part(function, NO_VALUE, &(ValueId){edge->arguments.items[index]});
    }
  }
  return 0;
}

static void note_strides(Outline *outline, const Successor *back) {
  const ValueIds *parameters = &outline->function->blocks.items[back->block].parameters;
  for (uint32_t i = 0; i < parameters->count; i++) {
    ValueId value = back->arguments.items[i];
    uint64_t sum = constant_part(outline->function, parameters->items[i], &value);
    uint64_t stride = value == parameters->items[i] ? MIN(sum, -sum) : 0;
    if (stride && stride <= UINT16_MAX && (!outline->stride || stride < outline->stride)) {
      outline->stride = (uint32_t)stride;
      outline->start = start_of_counter(outline, i);
    }
  }
}

static void note_feature(Outline *outline, const void *bytes, size_t size) {
  outline->profile[hash_bytes(bytes, size, 0) % BUCKETS]++;
}

static void note_exit_test(Outline *outline, const Instr *branch) {
  const Function *function = outline->function;
  bool leaves = false;
  LIST_EACH (successor, branch->successors)
    leaves |= !component_has(outline->component, successor->block);
  const Instr *test = leaves && branch->operands.count
                          ? value_of(function, branch->operands.items[0])->instr
                          : NULL;
  outline->exits += leaves;
  if (!test || test->op->predicates != &int_predicates)
    return;
  outline->has_fixed_limit |= word_constant(function, test->operands.items[1]) != NULL;
  outline->orderings += test->predicate != ICMP_EQ && test->predicate != ICMP_NE;
  outline->widest = MAX(outline->widest, operand_type(function, test, 0)->width);
}

static void note_instr(Arena *arena, Outline *outline, const Instr *instr) {
  const Function *function = outline->function;
  LIST_EACH (successor, instr->successors)
    if (successor->block == outline->component->head)
      note_strides(outline, successor);
  if (instr->op->form == FORM_BRANCH)
    return;
  LIST_PUSH(arena, outline->instrs, instr);
  const char *name = instr->symbol ? instr->symbol : instr->op->name;
  note_feature(outline, name, strlen(name));
  uint64_t lanes = 1;
  LIST_EACH (operand, instr->operands) {
    const Constant *constant = word_constant(function, *operand);
    const Type *type = value_type(function, *operand);
    lanes = type->kind == TYPE_VECTOR ? type->count : lanes;
    if (constant)
      note_feature(outline, &(int64_t){bits_to_int(constant->bits)}, sizeof(int64_t));
  }
  if (instr->results.count && result_type(function, instr, 0)->kind == TYPE_VECTOR)
    lanes = result_type(function, instr, 0)->count;
  if (instr->op->form != FORM_SHUFFLE && !is_named(instr, "element"))
    outline->work += (double)lanes;
  outline->scoped += instr->attributes && instr->attributes->aliasing &&
                     instr->attributes->aliasing->noalias.count;
  note_exit_test(outline, instr);
}

static void note_blocks(Arena *arena, Outline *outline, const Component *part) {
  LIST_EACH (instr, outline->function->blocks.items[part->head].instrs)
    note_instr(arena, outline, *instr);
  if (part == outline->component)
    outline->head_size = outline->instrs.count;
  else
    outline->has_inner_loops |= part->is_loop;
  LIST_EACH (inner, part->body)
    note_blocks(arena, outline, inner);
}

// A pass that has found a closed form may leave the loop behind, with a constant test.
bool never_repeats(const Function *function, const Component *loop) {
  const Instr *branch = LIST_LAST(function->blocks.items[loop->head].instrs);
  const Constant *test = branch->op->form == FORM_CONDITIONAL
                             ? word_constant(function, branch->operands.items[0])
                             : NULL;
  return test && !component_has(loop, branch->successors.items[!test->bits.word].block);
}

static void add_outlines(Arena *arena, const Function *function, const BlockOrder *order,
                         uint32_t depth, Outlines *outlines) {
  LIST_EACH (component, *order) {
    if (!component->is_loop || never_repeats(function, component))
      continue;
    Outline outline = {function, component, depth, outlines->count};
    note_blocks(arena, &outline, component);
    LIST_PUSH(arena, *outlines, outline);
    add_outlines(arena, function, &component->body, depth + 1, outlines);
  }
}

static int compare_heads(const void *a, const void *b) {
  return (int)((const Outline *)a)->component->head - (int)((const Outline *)b)->component->head;
}

static int compare_turns(const void *a, const void *b) {
  return (int)((const Outline *)a)->turn - (int)((const Outline *)b)->turn;
}

// In the order of the text, which passes mostly keep.
static Outlines outlines_of(Arena *arena, const Function *function) {
  Outlines outlines = {0};
  BlockOrder order = order_blocks(arena, function, 0);
  add_outlines(arena, function, &order, 0, &outlines);
  if (outlines.count)
    qsort(outlines.items, outlines.count, sizeof *outlines.items, compare_heads);
  return outlines;
}

static double likeness(const Outline *a, const Outline *b) {
  double product = 0, first = 1e-9, second = 1e-9;
  for (int i = 0; i < BUCKETS; i++) {
    product += (double)a->profile[i] * b->profile[i];
    first += (double)a->profile[i] * a->profile[i];
    second += (double)b->profile[i] * b->profile[i];
  }
  return product / sqrt(first * second) + 0.3 * (a->depth == b->depth);
}

// Whether the second may make the trips that the first leaves over.
static bool is_remainder(const Outline *wide, const Outline *rest) {
  return wide->turn + 1 == rest->turn && wide->work > wide_ratio * rest->work;
}

// The source's loop for each of the target's, in order, so that they are most alike and few of the
// source's are left out.
static uint32_t *pair_loops(Arena *arena, Outlines source, Outlines target) {
  uint32_t width = source.count;
  double *scores = ARENA_ARRAY(arena, double, (size_t)width *target.count);
  uint32_t *before = ARENA_ARRAY(arena, uint32_t, (size_t)width *target.count);
  for (uint32_t t = 0; t < target.count; t++) {
    const double *last = t ? &scores[(size_t)(t - 1) * width] : NULL;
    bool is_rest = t && (is_remainder(&target.items[t - 1], &target.items[t]) ||
                         is_remainder(&target.items[t], &target.items[t - 1]));
    for (uint32_t s = 0, best = 0; s < width; s++) {
      double stays = last ? last[s] + 0.1 * is_rest : 0, moves = last && s ? last[best] + 0.5 : 0;
      scores[t * width + s] = MAX(stays, moves) + likeness(&source.items[s], &target.items[t]);
      before[t * width + s] = stays >= moves ? s : best;
      best = last && last[s] > last[best] ? s : best;
    }
  }
  uint32_t *partners = ARENA_ARRAY(arena, uint32_t, target.count), s = 0;
  for (uint32_t i = 0; target.count && i < width; i++)
    s = scores[(target.count - 1) * width + i] > scores[(target.count - 1) * width + s] ? i : s;
  for (uint32_t t = target.count; t-- > 0; s = before[t * width + s])
    partners[t] = s;
  return partners;
}

// A loop that has moved in the text is known by being nearly the same.
static void pair_moved_loops(Outlines source, Outlines target, uint32_t *partners) {
  for (uint32_t t = 0; t < target.count; t++)
    for (uint32_t s = 0; s < source.count; s++) {
      const Outline *own = &target.items[t], *other = &source.items[s];
      double score = likeness(other, own);
      if (score > nearly_same && score > likeness(&source.items[partners[t]], own) + 0.05 &&
          own->work < wide_ratio * other->work && other->work < wide_ratio * own->work)
        partners[t] = s;
    }
}

// How many operations the two have in the same order, if the first starts `shift` of them later.
static uint32_t common_length(Instrs a, uint32_t shift, Instrs b) {
  uint32_t lengths[MOST_COMPARED + 1] = {0};
  uint32_t count = MIN(b.count, MOST_COMPARED);
  // Of long loops it compares the ends, where a rotation shows as well as at the start.
  for (uint32_t i = a.count - MIN(a.count, MOST_COMPARED); i < a.count; i++)
    for (uint32_t j = 0, diagonal = 0; j < count; j++) {
      uint32_t above = lengths[j + 1];
      bool is_same = a.items[(i + shift) % a.count]->op == b.items[b.count - count + j]->op;
      lengths[j + 1] = is_same ? diagonal + 1 : MAX(above, lengths[j]);
      diagonal = above;
    }
  return lengths[count];
}

// Whether its head only leaves the loop or goes on to the next block.
static bool can_rotate(const Outline *outline) {
  const Component *loop = outline->component;
  const Instr *branch = LIST_LAST(outline->function->blocks.items[loop->head].instrs);
  bool leaves = false;
  LIST_EACH (successor, branch->successors)
    if (!component_has(loop, successor->block))
      leaves = true;
    else if (!loop->body.count || successor->block != loop->body.items[0].head)
      return false;
  return leaves;
}

static bool gains_by_rotation(const Outline *own, const Outline *other) {
  return can_rotate(own) && common_length(own->instrs, own->head_size, other->instrs) >
                                common_length(own->instrs, 0, other->instrs);
}

// Compilers give a wide loop a counter of the source's trips, unless they know how many there are.
static uint32_t factor_of(const Outline *source, const Outline *target) {
  double ratio = target->work / MAX(source->work, 1);
  if (source->has_inner_loops || target->stride < 2 || ratio < 1.2)
    return 1;
  uint32_t factor = target->stride;
  uint32_t scaled =
      source->stride && factor % source->stride == 0 ? factor / source->stride : factor;
  factor = ratio * ratio < (double)factor * scaled / wide_ratio ? scaled : factor;
  return factor <= LARGEST_FACTOR ? factor : 1;
}

static uint32_t count_in_loop(const Outline *outline, const char *name) {
  uint32_t count = 0;
  LIST_EACH (instr, outline->instrs)
    count += is_named(*instr, name);
  return count;
}

static uint32_t count_in_function(const Function *function, const char *name) {
  uint32_t count = 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      count += is_named(*instr, name);
  return count;
}

static bool has_more_sweeps(const Function *source, const Function *target) {
  return count_in_function(target, "intr.mem") > count_in_function(source, "intr.mem");
}

// A loop that has lost stores never has the source's memory until it has ended.
static void schedule_stores(Schedule *own, Schedule *other, const Outline *source,
                            const Outline *target) {
  uint32_t stores = count_in_loop(target, "store");
  if (stores >= count_in_loop(source, "store"))
    return;
  if (source->has_inner_loops || !has_more_sweeps(source->function, target->function)) {
    other->sinks = true;
    return;
  }
  own->sweeps = other->sweeps = own->foresees = own->needs_facts =
      !stores && !source->component->body.count;
  own->unrolls = other->unrolls = !own->sweeps || source->has_fixed_limit;
}

// A peeled loop starts some strides later, and has left a copy of itself for each.
static uint32_t trips_peeled(const Outline *source, const Outline *target) {
  uint64_t later = (uint64_t)target->start - (uint64_t)source->start;
  uint64_t trips =
      source->stride && source->stride == target->stride ? MIN(later, -later) / source->stride : 0;
  bool has_copies = target->function->values.count >= source->function->values.count + 2 * trips;
  return trips <= MOST_PEELED && has_copies ? (uint32_t)trips : 0;
}

static void schedule_pair(Plan *plan, const Outline *source, Outlines partners,
                          const Function *other_side) {
  Schedule *own = record_of(plan, source->function, source->component->head);
  own->is_alone = own->unrolls = own->needs_facts = !partners.count;
  own->sweeps = own->foresees = own->is_alone && !source->component->body.count &&
                                count_in_loop(source, "store") &&
                                has_more_sweeps(source->function, other_side);
  own->unrolls &= !own->sweeps || source->has_fixed_limit;
  uint32_t staged = 0;
  for (uint32_t i = 0; i < partners.count; i++)
    staged = factor_of(source, &partners.items[i]) > 1 ? i + 1 : staged;
  for (uint32_t i = 0; i < partners.count; i++) {
    const Outline *target = &partners.items[i];
    Schedule *other = record_of(plan, target->function, target->component->head);
    if (i < staged)
      LIST_PUSH(plan->arena, own->stages,
                (Stage){factor_of(source, target),
                        &target->function->blocks.items[target->component->head]});
    own->rotates |= !staged && gains_by_rotation(source, target);
    other->rotates = !staged && !own->rotates && gains_by_rotation(target, source);
    other->needs_facts = staged > 0;
    own->foresees |= i < staged && target->scoped && !source->scoped;
    if (partners.count == 1 && !staged)
      schedule_stores(own, other, source, target);
    if (partners.count == 1 && !staged && !own->rotates && !other->rotates)
      own->leading = trips_peeled(source, target);
    own->needs_facts |= staged || target->orderings < source->orderings ||
                        target->widest > source->widest ||
                        count_in_loop(target, ".or") > count_in_loop(source, ".or");
  }
  // With a known count, or a test after each of the source's trips, none is left over. One that is
  // left over needs no loop.
  const Outline *only = staged && partners.count == 1 ? partners.items : NULL;
  own->is_one_stage = only && ((source->has_fixed_limit && only->has_fixed_limit) ||
                               only->exits >= source->exits * factor_of(source, only));
  own->has_one_exit = source->exits == 1;
  own->peeled = staged && staged == partners.count && LIST_LAST(own->stages).factor == 2;
}

static void schedule_functions(Plan *plan, const Function *source, const Function *target) {
  Arena arena = {0};
  Outlines sources = outlines_of(&arena, source), targets = outlines_of(&arena, target);
  uint32_t *partners = sources.count ? pair_loops(&arena, sources, targets) : NULL;
  pair_moved_loops(sources, targets, partners);
  for (uint32_t s = 0; s < sources.count; s++) {
    Outlines own = {0};
    for (uint32_t t = 0; t < targets.count; t++)
      if (partners[t] == s)
        LIST_PUSH(&arena, own, targets.items[t]);
    if (own.count)
      qsort(own.items, own.count, sizeof *own.items, compare_turns);
    schedule_pair(plan, &sources.items[s], own, target);
  }
  arena_free(&arena);
}

Schedule *schedule_of(const Step *step, const Component *loop) {
  const Encoding *encoding = step->run->encoding;
  const Function *function = step->function;
  const Function *target = function == encoding->source
                               ? encoding->target
                               : module_function(encoding->target->module, function->name);
  bool *is_made = plan_record(encoding->plan, (const void *[]){function, function, NULL, NULL},
                              4 * sizeof(void *), sizeof(bool));
  // A function that both sides call has one record for each loop, so it is left as it is.
  if (!*is_made && !step_is_target(step) && target && target != function && !target->unsupported &&
      !function_is_declaration(target) && !(aligner_tactics(encoding->aligner) & TACTIC_LOCKSTEP))
    schedule_functions(encoding->plan, function, target);
  *is_made = true;
  Schedule *schedule = record_of(encoding->plan, function, loop->head);
  // The target may call the source, but must take nothing on trust when it does.
  bool is_sources = schedule->is_alone || schedule->stages.count || schedule->foresees;
  return is_sources && step_is_target(step) ? ARENA_NEW(step->arena, Schedule) : schedule;
}
