// The functions of the C library that have a meaning here (C17, clause 7).
#include "oracle/memory/side.h"

static Lane argument(const Callee *call, uint32_t index) { return call->arguments[index].lanes[0]; }

static Lane low_byte(Lane value) { return (Lane){term_trunc(value.bits, 8), value.poison, NULL}; }

static void set_result(Step *step, Lane result) { step->results[0].lanes[0] = result; }

static uint32_t result_width(Step *step) { return step_width(step, step->results[0].type); }

static void call_memcpy(Step *step, const Callee *call) {
  memory_copy(step, argument(call, 0), argument(call, 1), argument(call, 2),
              strcmp(call->name, "memmove") == 0);
  set_result(step, argument(call, 0));
}

static void call_memset(Step *step, const Callee *call) {
  memory_fill(step, argument(call, 0), low_byte(argument(call, 1)), argument(call, 2));
  set_result(step, argument(call, 0));
}

static void call_memchr(Step *step, const Callee *call) {
  Step poisoned = step_where(step, argument(call, 1).poison);
  if (!step_is_target(step))
    memory_doubt(&poisoned, "it is unclear whether memchr may be given poison to look for");
  set_result(step,
             memory_find(step, argument(call, 0), low_byte(argument(call, 1)), argument(call, 2)));
}

// Only the sign of memcmp's result is specified, and only whether bcmp's is 0.
static Term comparison_result(Step *step, Term first, Term second, bool is_ordered) {
  uint32_t width = result_width(step);
  Term difference = term_sub(term_zext(first, width), term_zext(second, width));
  Term chosen = step_choice(step, width, "comparison", difference, difference);
  Term fits = term_not(term_equals(chosen, 0));
  if (is_ordered)
    fits = term_and(fits, term_eq(term_negative(chosen), term_ult(first, second)));
  return term_ite(term_eq(first, second), term_like(chosen, 0), term_ite(fits, chosen, difference));
}

// Unlike memchr, it may read all of both ranges.
static void call_memcmp(Step *step, const Callee *call) {
  Term length = step_require_defined(step, argument(call, 2), "a poison or undef length").bits;
  Step reading = step_where(step, term_not(term_equals(length, 0)));
  begin_access(&reading, argument(call, 0), length, 1, false, NULL);
  begin_access(&reading, argument(call, 1), length, 1, false, NULL);
  Term bytes[2] = {term_word(step->terms, 8, 0), term_word(step->terms, 8, 0)};
  Term within = term_bool(step->terms, true);
  Term poison = term_bool(step->terms, false);
  Term later_poison = poison;
  for (uint32_t i = 0; may_scan(step, length, i, &within); i++) {
    reading = step_where(step, within);
    Term undecided = term_and(within, term_eq(bytes[0], bytes[1]));
    for (uint32_t side = 0; side < 2; side++) {
      Lane byte = scanned_byte(&reading, argument(call, side), i);
      bytes[side] = term_ite(undecided, byte.bits, bytes[side]);
      poison = term_or(poison, term_and(undecided, byte.poison));
      later_poison = term_or(later_poison, term_and(term_and_not(within, undecided), byte.poison));
    }
  }
  if (!term_is_false(later_poison))
    poison = term_or(
        poison, term_and(later_poison,
                         step_strict_reading(
                             step, "whether poison after the first difference affects memcmp")));
  set_result(step, (Lane){comparison_result(step, bytes[0], bytes[1], call->name[0] == 'm'), poison,
                          NULL});
}

static void call_strlen(Step *step, const Callee *call) {
  Term length = term_word(step->terms, result_width(step), 0);
  Term scanning = term_bool(step->terms, true);
  for (uint32_t i = 0; may_scan(step, NULL, i, &scanning); i++) {
    Step reading = step_where(step, scanning);
    length = term_ite(scanning, term_like(length, i), length);
    scanning = term_and_not(scanning, term_equals(defined_byte(&reading, argument(call, 0), i), 0));
  }
  set_result(step, lane_of(length));
}

static void call_abs(Step *step, const Callee *call) {
  Lane value = argument(call, 0);
  Lane result = {term_ite(term_negative(value.bits), term_neg(value.bits), value.bits),
                 value.poison, NULL};
  step_poison_lane_if(step, &result, term_eq(value.bits, term_signed_min(value.bits)),
                      "the result does not fit");
  set_result(step, result);
}

static void call_ffs(Step *step, const Callee *call) {
  Lane value = argument(call, 0);
  Term zeros = term_resize(term_unary(TERM_CTTZ, value.bits), result_width(step), false);
  Term position = term_ite(term_equals(value.bits, 0), term_like(zeros, 0),
                           term_add(zeros, term_like(zeros, 1)));
  set_result(step, (Lane){position, value.poison, NULL});
}

static Term defined_size(Step *step, const Callee *call, uint32_t index) {
  return step_require_defined(step, argument(call, index), "a poison or undef size").bits;
}

// LangRef, allockind and allocsize. C's own functions have those by library_attributes.
static void call_allocator(Step *step, const Callee *call) {
  Allocator allocator = call->promises->allocator;
  Term size = defined_size(step, call, allocator.size - 1);
  Term impossible = term_bool(step->terms, false);
  if (allocator.count) {
    Term count = defined_size(step, call, allocator.count - 1);
    impossible = term_overflows(TERM_MUL, false, count, size);
    size = term_mul(count, size);
  }
  Term align = NULL;
  for (uint32_t i = 0; i < call->count; i++)
    if (attributes_of_parameter(call->promises, i)->flags & VALUE_ALLOCALIGN)
      align = defined_size(step, call, i);
  Lane pointer = heap_allocate(step, size, align, impossible, allocator.family);
  Step filling = step_where(step, block_is_local(step_memory(step), pointer.block));
  if (allocator.kind & ALLOCATION_ZEROED && allocator.kind & ALLOCATION_UNINITIALISED)
    step_ub_if(&filling, term_bool(step->terms, true), "memory is both zeroed and uninitialised");
  if (allocator.kind & ALLOCATION_ZEROED)
    heap_clear(&filling, pointer, size);
  set_result(step, pointer);
}

static void call_deallocator(Step *step, const Callee *call) {
  TermList details = {0};
  Lane pointer = {0};
  for (uint32_t i = 0; i < call->count; i++)
    if (attributes_of_parameter(call->promises, i)->flags & VALUE_ALLOCPTR)
      pointer = argument(call, i);
    else
      LIST_PUSH(step->arena, details, defined_size(step, call, i));
  heap_free(step, pointer, call->promises->allocator.family, details);
}

// C17 7.22.3.5. What a size of 0 does is up to the library.
static void call_realloc(Step *step, const Callee *call) {
  Lane old = step_require_defined(step, argument(call, 0), "realloc of poison or undef");
  Term size = defined_size(step, call, 1);
  if (term_is_zero(old.block) && term_is_zero(old.bits)) {
    set_result(step, heap_allocate(step, size, NULL, term_bool(step->terms, false), "malloc"));
    return;
  }
  Step emptying = step_where(step, term_equals(size, 0));
  memory_doubt(&emptying, "what realloc does with a size of 0 is up to the library");
  Lane moved = heap_allocate(step, size, NULL, term_bool(step->terms, false), "malloc");
  Term succeeds = block_is_local(step_memory(step), moved.block);
  Term room = block_size(step_memory(step), resolve_pointer(step, old).block, size->width);
  Term kept = term_ite(term_ult(room, size), room, size);
  Step copying = step_where(step, term_and_not(succeeds, term_equals(kept, 0)));
  if (!term_is_false(copying.reach))
    copy_bytes(&copying, moved, old, kept, true);
  Term frees_anyway = world_rarely(step_memory(step)->world, "realloc frees", size, NULL, NULL);
  Step freeing = step_where(step, term_or(succeeds, term_and(term_equals(size, 0), frees_anyway)));
  heap_free(&freeing, old, "malloc", (TermList){0});
  reuse_released_addresses(step);
  set_result(step, moved);
}

// C17 7.21.8.2: with nothing to write, it leaves the stream as it is.
static void call_empty_fwrite(Step *step, const Callee *call) {
  defined_size(step, call, 1);
  defined_size(step, call, 2);
  set_result(step, lane_of(term_word(step->terms, result_width(step), 0)));
}

// One that may throw or call a handler, as `operator new` does, stays a call.
static LibraryMeaning allocator_meaning(Step *step, const Callee *call) {
  const CallAttributes *promises = call->promises;
  Allocator allocator = promises->allocator;
  uint32_t pointers = 0, others = 0;
  for (uint32_t i = 0; i < call->count; i++) {
    const Type *type = call->arguments[i].type;
    bool is_freed = attributes_of_parameter(promises, i)->flags & VALUE_ALLOCPTR;
    pointers += is_freed && type == type_pointer(0);
    others += !is_freed && type == type_int(step_memory(step)->world->width);
  }
  if (!(promises->flags & CALL_NOUNWIND) || !allocator.family ||
      strncmp(allocator.family, "_Z", 2) == 0 || pointers + others != call->count)
    return NULL;
  if (allocator.kind == ALLOCATION_FREES && pointers == 1 && !call->result_count)
    return call_deallocator;
  bool allocates = (allocator.kind & (ALLOCATION_MAKES | ALLOCATION_RESIZES)) == ALLOCATION_MAKES &&
                   allocator.kind & (ALLOCATION_ZEROED | ALLOCATION_UNINITIALISED) &&
                   allocator.size && MAX(allocator.size, allocator.count) <= call->count &&
                   !pointers && call->result_count == 1 && step->results[0].type == type_pointer(0);
  return allocates ? call_allocator : NULL;
}

// A prototype is the parameters, `>` and the result: p a pointer, z a size_t, i an int, n any
// integer, and = the first parameter's type.
static const struct {
  const char *name, *prototype;
  LibraryMeaning meaning;
} functions[] = {
    {"memcpy", "ppz>p", call_memcpy},
    {"memmove", "ppz>p", call_memcpy},
    {"memset", "piz>p", call_memset},
    {"memchr", "piz>p", call_memchr},
    {"memcmp", "ppz>i", call_memcmp},
    {"bcmp", "ppz>i", call_memcmp},
    {"strlen", "p>z", call_strlen},
    {"abs", "i>=", call_abs},
    {"labs", "n>=", call_abs},
    {"llabs", "n>=", call_abs},
    {"ffs", "i>i", call_ffs},
    {"ffsl", "n>i", call_ffs},
    {"ffsll", "n>i", call_ffs},
    {"realloc", "pz>p", call_realloc},
    {"fwrite", "pzzp>z", call_empty_fwrite},
};

static bool type_fits(Step *step, const Callee *call, char letter, const Type *type) {
  if (letter == '=')
    return type == call->arguments[0].type;
  if (letter == 'p')
    return type->kind == TYPE_POINTER && type->address_space == 0;
  uint32_t width = letter == 'z' ? step_memory(step)->world->width : 32;
  return type->kind == TYPE_INT && (letter == 'n' ? type->width >= width : type->width == width);
}

static bool has_prototype(Step *step, const Callee *call, const char *prototype) {
  uint32_t count = (uint32_t)strcspn(prototype, ">");
  const char *result = prototype + count + 1;
  bool fits = count == call->count && strlen(result) == call->result_count;
  for (uint32_t i = 0; fits && i < count; i++)
    fits = type_fits(step, call, prototype[i], call->arguments[i].type);
  return fits && (!*result || type_fits(step, call, *result, step->results[0].type));
}

// A scan is followed only so far. As a call that only reads, it needs no bound. Nor does a proof by
// alignment gain by looking into `realloc`.
static bool stays_call(Step *step, const Callee *callee, LibraryMeaning meaning) {
  enum { SHORT_SCAN = 16 };
  if (meaning == call_empty_fwrite)
    return !term_is_zero(argument(callee, 1).bits) && !term_is_zero(argument(callee, 2).bits);
  if (step_mode(step) != MODE_ALIGNED)
    return false;
  return meaning == call_strlen ||
         (meaning == call_realloc && !term_is_zero(argument(callee, 0).block)) ||
         ((meaning == call_memchr || meaning == call_memcmp) &&
          !term_is_true(term_below(argument(callee, 2).bits, SHORT_SCAN + 1)));
}

LibraryMeaning library_meaning(Step *step, const Callee *callee) {
  for (size_t i = 0; callee->is_known && i < COUNT_OF(functions); i++)
    if (strcmp(functions[i].name, callee->name) == 0 &&
        has_prototype(step, callee, functions[i].prototype))
      return stays_call(step, callee, functions[i].meaning) ? NULL : functions[i].meaning;
  return allocator_meaning(step, callee);
}
