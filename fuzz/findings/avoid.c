#include "fuzz/findings/avoid.h"

#include "fuzz/generate/generate.h"
#include "fuzz/reduce/ingredients.h"
#include "fuzz/reduce/resemble.h"

static bool stops_a_tool(const Example *example, uint64_t horizon) {
  return example->horizon <= horizon && example->verdict != VERDICT_WRONG &&
         !example->rewrites.count && !example->is_unreduced;
}

bool examples_predict_failure(Arena *arena, const Examples *examples, uint64_t horizon,
                              const Module *program) {
  LIST_EACH (example, *examples)
    if (stops_a_tool(example, horizon) && program_resembles(arena, program, example->program))
      return true;
  return false;
}

Frailty examples_frailty(Arena *arena, const Examples *examples, uint64_t horizon) {
  Strings blamed = {0}, fragile = {0};
  uint32_t absent_lanes = 0;
  LIST_EACH (example, *examples) {
    if (!stops_a_tool(example, horizon))
      continue;
    absent_lanes += (program_ingredients(example->program) & HAS_ABSENT_LANE) != 0;
    Strings names = essential_operations(arena, program_subject(example->program));
    if (names.count != 1 || strings_contain(&fragile, names.items[0]))
      continue;
    uint32_t times = 1;
    LIST_EACH (name, blamed)
      times += strcmp(*name, names.items[0]) == 0;
    LIST_PUSH(arena, blamed, names.items[0]);
    if (times == OFTEN)
      LIST_PUSH(arena, fragile, names.items[0]);
  }
  return (Frailty){fragile, absent_lanes >= OFTEN};
}

bool program_meets_frailty(const Module *program, Frailty frailty) {
  return program_holds_any(program, frailty.operations) ||
         (frailty.absent_lanes && program_ingredients(program) & HAS_ABSENT_LANE);
}

bool program_holds_any(const Module *program, Strings operations) {
  LIST_EACH (block, program_subject(program)->blocks)
    LIST_EACH (instr, block->instrs)
      if (strings_contain(&operations, (*instr)->op->name))
        return true;
  return false;
}

bool examples_hold_hang(const Examples *examples, uint64_t horizon) {
  LIST_EACH (example, *examples)
    if (example->hung && example->horizon <= horizon)
      return true;
  return false;
}

Stacks examples_stacks(Arena *arena, const Examples *examples, uint64_t horizon, uint32_t least) {
  Stacks stacks = {0};
  LIST_EACH (example, *examples) {
    if (!example->stack || example->horizon > horizon)
      continue;
    uint32_t times = 0;
    LIST_EACH (other, *examples)
      times += other <= example && other->stack == example->stack && other->horizon <= horizon;
    if (times == least)
      LIST_PUSH(arena, stacks, example->stack);
  }
  return stacks;
}
