#include "oracle/exec/moved_stores.h"

#include "oracle/align/align.h"
#include "oracle/memory/memory.h"
#include "oracle/term/normalise.h"

static const char NO_SWEEP[] = "a loop that does more than fill or copy";

static bool is_plain(const Instr *instr, const char *op_name) {
  return instr_is(instr, op_name) && !(instr->flags & FLAG_VOLATILE) && !instr->atomicity.order;
}

static bool is_known(const Step *step, ValueId value) {
  return value_of(step->function, value)->constant || step->run->scope[value];
}

// Works out what follows from the parameters with no access, call or undefined behaviour.
static void run_arithmetic(const Step *step, const Block *body, const Slot *parameters) {
  Step dry = *step;
  for (uint32_t i = 0; i < body->parameters.count; i++)
    step->run->scope[body->parameters.items[i]] = ARENA_COPY(step->arena, &parameters[i], 1);
  for (uint32_t i = 0; i + 1 < body->instrs.count; i++) {
    const Instr *instr = body->instrs.items[i];
    bool can_run = (instr->op->lane || instr_is(instr, "llvm.getelementptr")) &&
                   !(instr->op->traits & (TRAIT_DIVIDES | TRAIT_FREEZES)) && !instr->attributes;
    LIST_EACH (operand, instr->operands)
      can_run &= is_known(step, *operand);
    LIST_EACH (result, instr->results)
      step->run->scope[*result] = NULL;
    if (can_run)
      execute_instr(&dry, instr);
  }
}

// Each with the places of the trip that has these parameters, and the size of its one store.
static Sweeps stores_of_trip(Step *step, const Block *body, const Slot *parameters) {
  Sweeps stores = {0};
  run_arithmetic(step, body, parameters);
  step->run->taint = 0;
  LIST_EACH (each, body->instrs) {
    const Instr *store = *each;
    if (!is_plain(store, "llvm.store"))
      continue;
    ValueId value = store->operands.items[0], pointer = store->operands.items[1];
    const Instr *load = value_of(step->function, value)->instr;
    ValueId from =
        !is_known(step, value) && is_plain(load, "llvm.load") ? load->operands.items[0] : value;
    if (!is_known(step, pointer) || !is_known(step, from))
      continue;
    Sweep sweep = {store, from == value ? NULL : load, slot_use(step, pointer).lanes[0],
                   slot_use(step, from).lanes[0]};
    uint64_t size = layout_store_size(memory_layout(step), value_type(step->function, value));
    sweep.size = term_like(sweep.to.bits, (int64_t)size);
    if (from == value)
      sweep.from = (Lane){term_resize(sweep.from.bits, 8, false), sweep.from.poison};
    LIST_PUSH(step->arena, stores, sweep);
  }
  return stores;
}

static Term distance(Step *step, Term to, Term from) {
  return normalise(normaliser_new(step->terms), term_sub(to, from));
}

// By the sign of what the loop adds to its first counter.
static bool goes_down(const Function *function, const Block *body) {
  LIST_EACH (edge, LIST_LAST(body->instrs)->successors)
    for (uint32_t i = 0; &function->blocks.items[edge->block] == body && i < edge->arguments.count;
         i++) {
      const Instr *next = value_of(function, edge->arguments.items[i])->instr;
      const Constant *stride =
          next && next->operands.count == 2 ? operand_constant(function, next, 1) : NULL;
      if (stride && stride->kind == CONSTANT_BITS && instr_is(next, "llvm.getelementptr"))
        return bits_is_negative(stride->bits);
    }
  LIST_EACH (instr, body->instrs) {
    const Constant *stride =
        instr_is(*instr, "llvm.add") ? operand_constant(function, *instr, 1) : NULL;
    if (stride && stride->kind == CONSTANT_BITS)
      return bits_is_negative(stride->bits);
  }
  return false;
}

Sweeps sweeps_until(Step *step, const Block *body, const Slot *entry, const Slot *now) {
  Sweeps first = stores_of_trip(step, body, entry), next = stores_of_trip(step, body, now);
  bool is_falling = goes_down(step->function, body);
  for (uint32_t i = 0; i < first.count; i++) {
    Sweep *sweep = &first.items[i];
    const Sweep *later = &next.items[i];
    if (sweep->to.block != later->to.block || sweep->from.block != later->from.block)
      aligner_stop(step->run->encoding->aligner, NO_SWEEP);
    Term size = is_falling ? distance(step, sweep->to.bits, later->to.bits)
                           : distance(step, later->to.bits, sweep->to.bits);
    if (is_falling)
      sweep->to.bits = term_add(later->to.bits, sweep->size);
    if (is_falling && sweep->from.block)
      sweep->from.bits = term_add(later->from.bits, sweep->size);
    sweep->size = size;
    sweep->is_falling = is_falling;
  }
  return first;
}

void check_same_sweeps(Step *step, Sweeps first, Sweeps second) {
  for (uint32_t i = 0; i < first.count; i++) {
    const Sweep *a = &first.items[i], *b = &second.items[i];
    Term differ = term_or(term_ne(a->size, b->size), term_ne(a->to.bits, b->to.bits));
    differ = term_or(differ, term_ne(a->from.bits, b->from.bits));
    if (!step_refutes(step, differ, PROOF_NEEDED))
      aligner_stop(step->run->encoding->aligner, NO_SWEEP);
  }
}

void note_final_sweeps(const Step *step, Sweeps sweeps, LastTrip last) {
  Step there = *step;
  there.reach = last.is_made;
  LIST_UNSHARE(step->arena, sweeps);
  LIST_EACH (sweep, sweeps) {
    Term *parts[] = {&sweep->to.bits, &sweep->from.bits, &sweep->size};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
      *parts[i] = align_normal(step, on_other_trip(&last.trip, *parts[i]));
  }
  memory_note_sweeps(&there, sweeps);
}

static void add_exit_stores(Step *step, const Successor *exit, const Instr **loads, uint32_t count,
                            SunkStores *stores) {
  const Block *block = &step->function->blocks.items[exit->block];
  LIST_EACH (each, block->instrs) {
    const Instr *store = *each;
    bool is_new = is_plain(store, "llvm.store") && is_known(step, store->operands.items[1]);
    LIST_EACH (other, *stores)
      is_new = is_new && other->store->operands.items[1] != store->operands.items[1];
    if (!is_new)
      continue;
    SunkStore sunk = {store, store->operands.items[0], UINT32_MAX};
    for (uint32_t i = 0; i < block->parameters.count; i++)
      if (block->parameters.items[i] == store->operands.items[0])
        sunk.value = exit->arguments.items[i];
    for (uint32_t i = 0; loads && i < count; i++)
      if (loads[i] && loads[i]->operands.items[0] == store->operands.items[1] &&
          result_type(step->function, loads[i], 0) == operand_type(step->function, store, 0))
        sunk.carry = i;
    LIST_PUSH(step->arena, *stores, sunk);
  }
}

static void add_sunk_stores(Step *step, const Component *loop, const Component *part,
                            const Instr **loads, SunkStores *stores) {
  const Block *blocks = step->function->blocks.items;
  LIST_EACH (successor, LIST_LAST(blocks[part->head].instrs)->successors)
    if (!component_has(loop, successor->block))
      add_exit_stores(step, successor, loads, blocks[loop->head].parameters.count, stores);
  LIST_EACH (inner, part->body)
    add_sunk_stores(step, loop, inner, loads, stores);
}

SunkStores sunk_stores(Step *step, const Component *loop, const Instr **loads) {
  SunkStores stores = {0};
  add_sunk_stores(step, loop, loop, loads, &stores);
  return stores;
}

void forget_sunk_stores(Step *step, SunkStores stores, bool are_made) {
  LIST_EACH (sunk, stores)
    memory_forget(step, sunk->store, slot_use(step, sunk->store->operands.items[1]).lanes[0],
                  operand_type(step->function, sunk->store, 0), are_made);
}

bool make_sunk_stores(Step *step, SunkStores stores, const Component *loop, Slot *const *kept,
                      const Slot *back) {
  uint32_t unjustified = memory_unjustified_accesses(step);
  LIST_EACH (sunk, stores) {
    ValueId stored = sunk->store->operands.items[0];
    Slot **slot = &step->run->scope[stored], *own = *slot;
    const Slot *value =
        sunk->carry < UINT32_MAX ? &back[sunk->carry] : step->run->scope[sunk->value];
    for (uint32_t i = 0; !value && i < loop->live_out.count; i++)
      value = loop->live_out.items[i] == sunk->value ? kept[i] : NULL;
    *slot = value ? ARENA_COPY(step->arena, value, 1) : NULL;
    Step storing = *step;
    if (is_known(step, stored))
      execute_instr(&storing, sunk->store);
    else
      aligner_stop(step->run->encoding->aligner, "a store that follows the target's loop");
    *slot = own;
  }
  return memory_unjustified_accesses(step) == unjustified;
}
