// LangRef, addrspacecast: the result refers to the same memory as the operand. How addresses map
// from one space to another is the target's business, so a proof covers every map. A counterexample
// must need only the plainest, which keeps the address of an object as it is.
#include "oracle/memory/side.h"

static Term is_in_object(Memory *memory, Lane pointer) {
  Term size = block_size(memory, pointer.block, pointer.bits->width);
  return term_and_not(term_ult(pointer.bits, size),
                      term_or(block_has_id(memory, pointer.block, ID_NONE),
                              block_has_id(memory, pointer.block, ID_INTEGER)));
}

Lane memory_cast_space(Step *step, Lane pointer, const Type *from, const Type *to) {
  Memory *memory = step_memory(step);
  const char *name = arena_format(step->arena, "cast from address space %u to %u",
                                  from->address_space, to->address_space);
  Term old = memory_expose(step, pointer);
  Term plain = term_resize(old, step_width(step, to), false);
  Term is_mapped = world_rarely(memory->world, "maps", world_key(memory->world, 0), NULL, NULL);
  Term address =
      term_ite(is_mapped, step_unknown_function(step, name, plain->width, old, NULL, NULL), plain);
  Term is_plain = term_and_not(term_eq(term_resize(plain, old->width, false), old), is_mapped);
  world_doubt(memory->world,
              term_and_not(step_live(step), term_and(is_plain, is_in_object(memory, pointer))),
              "what addrspacecast does depends on the target");
  if (!is_aligning(memory->world))
    LIST_PUSH(step->arena, memory->casts, ((SpaceCast){pointer, address}));
  return memory_from_address(step, to, (Lane){address, pointer.poison, NULL});
}

Term resolve_cast(Step *step, Lane address, Lane *resolved) {
  Memory *memory = step_memory(step);
  Term is_cast = term_bool(step->terms, false);
  LIST_EACH (cast, memory->casts) {
    if (cast->address->width != address.bits->width)
      continue;
    Term start = term_resize(cast->pointer.bits, address.bits->width, false);
    Lane inside = {term_add(start, term_sub(address.bits, cast->address)), address.poison,
                   cast->pointer.block};
    Term holds = term_and(is_in_object(memory, cast->pointer), holds_address(step, inside));
    *resolved = lane_select(holds, inside, *resolved);
    is_cast = term_or(is_cast, holds);
  }
  return is_cast;
}
