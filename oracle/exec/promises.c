#include "oracle/exec/promises.h"

#include "oracle/ir/libc.h"
#include "oracle/memory/memory.h"

enum { ABOUT_VALUES = VALUE_NOUNDEF | VALUE_NONNULL | VALUE_WRITABLE | VALUE_ABI };

bool promises_about_effects(const CallAttributes *attributes) {
  bool does = attributes->bans || attributes->flags & (CALL_TAIL | CALL_NORETURN);
  for (uint32_t i = 0; i < attributes->parameter_count; i++) {
    const ValueAttributes *own = &attributes->parameters[i];
    does |= own->flags & ~(uint32_t)ABOUT_VALUES || own->uncaptured || own->initialised_count;
  }
  return does;
}

static void add_value_promises(ValueAttributes *into, const ValueAttributes *from, uint32_t kept) {
  into->flags |= from->flags & kept;
  into->uncaptured |= from->uncaptured;
  if (!into->initialised_count) {
    into->initialised = from->initialised;
    into->initialised_count = from->initialised_count;
  }
  if (!(kept & VALUE_ABI))
    return;
  into->byval = into->byval ? into->byval : from->byval;
  into->sret = into->sret ? into->sret : from->sret;
  into->byref = into->byref ? into->byref : from->byref;
  into->align = MAX(into->align, from->align);
  into->stack_align = MAX(into->stack_align, from->stack_align);
}

static void add_promises(Arena *arena, CallAttributes *into, const CallAttributes *from,
                         uint32_t kept) {
  into->flags |= from->flags & (kept & VALUE_ABI ? UINT32_MAX : ~(uint32_t)CALL_NOBUILTIN);
  into->bans |= from->bans;
  into->allocator.kind |= from->allocator.kind;
  if (!into->allocator.size) {
    into->allocator.size = from->allocator.size;
    into->allocator.count = from->allocator.count;
  }
  into->allocator.family = into->allocator.family ? into->allocator.family : from->allocator.family;
  add_value_promises(&into->result, &from->result, kept);
  for (uint32_t i = from->parameter_count; i-- > 0;)
    add_value_promises(attributes_edit_parameter(arena, into, i), &from->parameters[i], kept);
}

static CallAttributes *site_and_callee(Step *step, const Function *callee) {
  CallAttributes *all = ARENA_NEW(step->arena, CallAttributes);
  if (step->instr->attributes)
    *all = call_attributes_copy(step->arena, step->instr->attributes);
  all->flags &= ~(uint32_t)CALL_SPECULATABLE;
  if (callee && !callee->unsupported)
    add_promises(step->arena, all, &callee->attributes, UINT32_MAX);
  return all;
}

const CallAttributes *promises_of_site(Step *step, const Function *callee) {
  return site_and_callee(step, callee);
}

static bool has_same_shape(const Function *a, const Function *b) {
  return !a->unsupported && !b->unsupported && a->results.count == b->results.count &&
         function_parameters(a)->count == function_parameters(b)->count;
}

// The callee as the other side has it, where that says something true of it here: the source's is
// taken on trust, and the target's once it has been proved to refine the source's.
static const Function *trusted_form(const Step *step, const Function *callee) {
  const Encoding *encoding = step->run->encoding;
  const Function *other = step_is_target(step) ? encoding->source : encoding->target;
  if (!other)
    return NULL;
  const Function *form =
      callee == step->run->function ? other : module_function(other->module, callee->name);
  bool is_proved = callee == step->run->function ||
                   (encoding->opaque && map_get_name(encoding->opaque, callee->name));
  return form && form != callee && has_same_shape(form, callee) &&
                 (step_is_target(step) || is_proved)
             ? form
             : NULL;
}

static bool add_library(Step *step, const Function *callee, CallAttributes *into) {
  const CallAttributes *site = step->instr->attributes;
  uint32_t flags = callee->attributes.flags | (site ? site->flags : 0);
  return function_is_declaration(callee) &&
         (flags & (CALL_NOBUILTIN | CALL_BUILTIN)) != CALL_NOBUILTIN &&
         library_attributes(step->arena, callee, into);
}

const CallAttributes *promises_of_call(Step *step, const Function *callee) {
  CallAttributes *all = site_and_callee(step, callee);
  if (!callee || callee->unsupported)
    return all;
  const Function *trusted = trusted_form(step, callee);
  // No effect of one call tells whether a function is defined for all arguments.
  if (trusted && step_is_target(step) && function_is_declaration(callee))
    all->flags &= trusted->attributes.flags | ~(uint32_t)CALL_SPECULATABLE;
  uint32_t own_flags = all->flags;
  if (trusted)
    add_promises(step->arena, all, &trusted->attributes, ~(uint32_t)VALUE_ABI);
  // Induction over a recursion cannot show that it ends, or that there is none.
  if (callee == step->run->function && !step_is_target(step))
    all->flags &= own_flags | ~(uint32_t)(CALL_WILLRETURN | CALL_MUSTPROGRESS | CALL_NORECURSE);
  CallAttributes library = {0};
  if (add_library(step, callee, &library))
    add_promises(step->arena, all, &library, ~(uint32_t)VALUE_ABI);
  if (all->flags & CALL_MUSTPROGRESS && (all->bans & NO_WRITE) == NO_WRITE)
    all->flags |= CALL_WILLRETURN;
  return all;
}

// 0 unless it is a modest constant. `number` counts from 1.
static uint64_t constant_argument(const Step *step, uint32_t number) {
  const Constant *value = number && number <= step->instr->operands.count
                              ? operand_constant(step->function, step->instr, number - 1)
                              : NULL;
  return value && value->kind == CONSTANT_BITS && bits_length(value->bits) <= 64
             ? bits_low_word(value->bits)
             : 0;
}

// The target may make a constant of a size that the source computes, so that must promise as much.
// The result has 64 bits, and is 0 where nothing is promised.
static Term size_in_source(Step *step, const Lanes *arguments, uint32_t count, uint32_t number) {
  Term nothing = term_word(step->terms, 64, 0);
  if (step_is_target(step) || !number || number > count ||
      arguments[number - 1].type->kind != TYPE_INT)
    return nothing;
  Lane size = arguments[number - 1].lanes[0];
  Step unsized = step_where(step, size.poison);
  memory_doubt(&unsized, "it is unclear what a call promises if it is given poison for a size");
  Term word = term_resize(size.bits, 64, false);
  Term fits = term_eq(term_resize(word, size.bits->width, false), size.bits);
  return term_ite(term_and_not(fits, size.poison), word, nothing);
}

// The C standard: a string has at least its terminator, which these read unless told to read none.
void require_strings(Step *step, const char *name, Lanes *arguments, uint32_t count) {
  static const struct {
    const char *name;
    uint32_t strings, length; // how many lead the arguments; the number of the length, from 1
  } readers[] = {{"strcmp", 2},     {"strcpy", 2},     {"stpcpy", 2},  {"strcat", 2},
                 {"strstr", 2},     {"strchr", 1},     {"strrchr", 1}, {"puts", 1},
                 {"printf", 1},     {"sprintf", 2},    {"strdup", 1},  {"strncmp", 2, 3},
                 {"strncpy", 2, 3}, {"strnlen", 1, 2}, {"strlen", 1}};
  static const ValueAttributes string = {VALUE_NOUNDEF | VALUE_NONNULL, .dereferenceable = 1};
  for (size_t row = 0; row < COUNT_OF(readers); row++) {
    if (strcmp(name, readers[row].name) != 0 ||
        step->function->attributes.flags & CALL_NULL_IS_VALID)
      continue;
    bool always_reads = !readers[row].length || constant_argument(step, readers[row].length);
    Term length = size_in_source(step, arguments, count, readers[row].length);
    Step reading = step_where(step, term_not(term_equals(length, 0)));
    for (uint32_t i = 0; i < MIN(readers[row].strings, count); i++) {
      if (arguments[i].type != type_pointer(0))
        continue;
      if (always_reads)
        arguments[i] = step_apply_attributes(step, &string, arguments[i]);
      else if (!term_is_false(reading.reach))
        memory_require_bytes(&reading, arguments[i].lanes[0], term_like(length, 1), false);
    }
  }
}

static Allocator allocator_of(const Step *step, const Function *callee,
                              const CallAttributes *library) {
  Allocator allocator = library->allocator.size ? library->allocator : callee->attributes.allocator;
  return step->instr->attributes && !allocator.size ? step->instr->attributes->allocator
                                                    : allocator;
}

// LangRef, allocsize: at least that many bytes are there, unless the result is null.
static ValueAttributes what_is_allocated(const Step *step, Allocator allocator) {
  uint64_t count = allocator.count ? constant_argument(step, allocator.count) : 1, bytes;
  bool overflows = __builtin_mul_overflow(constant_argument(step, allocator.size), count, &bytes);
  return (ValueAttributes){.dereferenceable_or_null = overflows ? 0 : bytes};
}

// The same, of a size that is computed.
static void require_allocated(Step *step, const Callee *call, Allocator allocator, Lane result) {
  Term size = size_in_source(step, call->arguments, call->count, allocator.size);
  Term count = allocator.count ? size_in_source(step, call->arguments, call->count, allocator.count)
                               : term_like(size, 1);
  Term bytes = term_mul(size, count);
  Step promised = step_where(
      step, term_not(term_or(term_equals(bytes, 0), term_overflows(TERM_MUL, false, size, count))));
  if (!term_is_false(promised.reach))
    memory_require_bytes(&promised, result, bytes, true);
}

// LangRef makes such a result poison. LLVM takes it that there is none, and calls it
// dereferenceable.
static void doubt_unfit_allocation(Step *step, const CallAttributes *promises, Lane result) {
  Term unfit = term_not(memory_is_aligned(step, result, promises->result.align));
  if (promises->result.flags & VALUE_NONNULL)
    unfit = term_or(unfit, memory_is_null(step, result));
  Step broken = step_where(step, unfit);
  memory_doubt(&broken, "it is unclear whether an allocation can break its nonnull or align");
}

Lanes apply_callee_result(Step *step, const Callee *call, bool has_meaning, Lanes result) {
  const Function *callee = call->function, *trusted = trusted_form(step, callee);
  CallAttributes library = {0};
  bool is_library = add_library(step, callee, &library);
  Allocator allocator = allocator_of(step, trusted ? trusted : callee, &library);
  if (result.type->kind == TYPE_POINTER && allocator.size) {
    doubt_unfit_allocation(step, &callee->attributes, result.lanes[0]);
    if (step->instr->attributes)
      doubt_unfit_allocation(step, step->instr->attributes, result.lanes[0]);
    ValueAttributes allocated = what_is_allocated(step, allocator);
    if (allocated.dereferenceable_or_null)
      result = step_apply_attributes(step, &allocated, result);
    else if (!has_meaning)
      require_allocated(step, call, allocator, result.lanes[0]);
  }
  if (trusted && trusted->results.items[0] == result.type)
    result = step_apply_attributes(step, &trusted->attributes.result, result);
  if (is_library)
    result = step_apply_attributes(step, &library.result, result);
  return step_apply_attributes(step, &callee->attributes.result, result);
}
