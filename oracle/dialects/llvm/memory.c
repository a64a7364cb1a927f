// LangRef, Memory Access and Addressing Operations, and the intrinsics that write memory.
#include "oracle/dialects/llvm/memory.h"

#include "oracle/dialects/llvm/tables.h"
#include "oracle/memory/memory.h"

static Lane operand(const Step *step, uint32_t index) { return step->operands[index].lanes[0]; }

static bool starts_lifetime_later(const Function *function, ValueId pointer) {
  const OpInfo *start = op_named("llvm.intr.lifetime.start");
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op == start && (*instr)->operands.items[0] == pointer)
        return true;
  return false;
}

static void allocate(Step *step) {
  const Instr *instr = step->instr;
  const Layout *layout = memory_layout(step);
  Term count = step_require_defined(step, operand(step, 0), "a poison or undef count").bits;
  count = term_zext(count, MAX(count->width, 64));
  Term each = term_word(step->terms, count->width, memory_size_of(step, instr->type));
  step_ub_if(step, term_overflows(TERM_MUL, false, count, each),
             "an allocation that no memory can hold");
  Lane pointer = memory_allocate(step, step->results[0].type, term_mul(count, each),
                                 instr->align ? instr->align : layout_align(layout, instr->type));
  if (starts_lifetime_later(step->function, instr_result(instr)))
    memory_set_alive(step, pointer, false);
  step->results[0].lanes[0] = pointer;
}

static void load(Step *step) {
  step->results[0] = memory_load(step, operand(step, 0), step->results[0].type, step->instr->align);
}

static void store(Step *step) {
  memory_store(step, operand(step, 1), step->operands[0], step->instr->align);
}

// The variant says whether the ranges may overlap.
static void copy(Step *step) {
  memory_copy(step, operand(step, 0), operand(step, 1), operand(step, 2), step_variant(step));
}

static void fill(Step *step) {
  memory_fill(step, operand(step, 0), operand(step, 1), operand(step, 2));
}

// The variant says whether it starts.
static void mark_lifetime(Step *step) {
  memory_set_alive(step, operand(step, 0), step_variant(step));
}

static void save_stack(Step *step) {
  step->results[0].lanes[0] = memory_mark_stack(step, step->results[0].type);
}

static void restore_stack(Step *step) { memory_pop_stack(step, operand(step, 0)); }

// LangRef, llvm.objectsize: any bound on the bytes that are left, as far as a compiler can tell.
static void object_size(Step *step) {
  Lane pointer = operand(step, 0);
  bool is_least = term_is_true(operand(step, 1).bits);
  Term left = memory_bytes_left(step, pointer);
  Term unknown = term_int(step->terms, step->results[0].type->width, is_least ? 0 : -1);
  Term fitting = term_resize(left, unknown->width, false);
  Term size = step_choice(step, unknown->width, "object size", pointer.bits,
                          term_is_constant(left) ? fitting : unknown);
  uint32_t width = MAX(left->width, size->width);
  Term is_bound = is_least ? term_ule(term_zext(size, width), term_zext(left, width))
                           : term_ule(term_zext(left, width), term_zext(size, width));
  is_bound = term_and_not(is_bound, term_and(operand(step, 2).bits, memory_is_null(step, pointer)));
  step->results[0].lanes[0] = lane_of(term_ite(term_or(is_bound, pointer.poison), size, unknown));
  if (!term_is_false(pointer.poison))
    step->results[0].lanes[0].poison = term_and(
        pointer.poison, step_strict_reading(step, "whether llvm.objectsize of poison is poison"));
}

static const char *verify_align(const Function *function, const Instr *instr) {
  (void)function;
  return instr->align & (instr->align - 1) ? "its alignment is not a power of two" : NULL;
}

static const char *verify_alloca(const Function *function, const Instr *instr) {
  return instr->type ? verify_align(function, instr) : "it has no type to hold";
}

static const char *verify_fill(const Function *function, const Instr *instr) {
  return operand_type(function, instr, 1)->width == 8 ? NULL : "its value is not an i8";
}

static const char *verify_lifetime(const Function *function, const Instr *instr) {
  const Value *pointer = value_of(function, instr->operands.items[0]);
  // A reader may not have come to the pointer's instruction yet.
  bool fits = pointer->instr ? !pointer->instr->op || pointer->instr->op->meaning == allocate
                             : pointer->constant && pointer->constant->kind == CONSTANT_POISON;
  return fits ? NULL : "its operand is neither an alloca nor poison";
}

#define WRITES .flags = FLAG_VOLATILE, .traits = TRAIT_EFFECTS
#define COPY(name, may_overlap)                                                                    \
  {name, "PPN>", .meaning = copy, .variant = (may_overlap), WRITES, INTRINSIC("012")}
#define FILL(name) {name, "PNN>", .meaning = fill, WRITES, .verify = verify_fill, INTRINSIC("02")}
#define LIFETIME(name, starts)                                                                     \
  {name,                                                                                           \
   "P>",                                                                                           \
   .meaning = mark_lifetime,                                                                       \
   .variant = (starts),                                                                            \
   .traits = TRAIT_EFFECTS,                                                                        \
   .verify = verify_lifetime}

static const OpInfo rows[] = {
    {"llvm.alloca", "N>P", .meaning = allocate, .verify = verify_alloca},
    {"llvm.load", "P>T", FIRST_CLASS, .meaning = load, .flags = FLAG_VOLATILE,
     .traits = TRAIT_READS_MEMORY, .verify = verify_align},
    {"llvm.store", "TP>", FIRST_CLASS, .meaning = store, WRITES, .verify = verify_align},
    COPY("llvm.intr.memcpy", false),
    COPY("llvm.intr.memcpy.inline", false),
    COPY("llvm.intr.memmove", true),
    FILL("llvm.intr.memset"),
    FILL("llvm.intr.memset.inline"),
    LIFETIME("llvm.intr.lifetime.start", true),
    LIFETIME("llvm.intr.lifetime.end", false),
    {"llvm.intr.stacksave", ">P", .meaning = save_stack, .traits = TRAIT_EFFECTS, INTRINSIC("r")},
    {"llvm.intr.stackrestore", "P>", .meaning = restore_stack, .traits = TRAIT_EFFECTS,
     INTRINSIC("0")},
    {"llvm.intr.objectsize", "Pkkk>T", TYPES_STANDARD | TYPES_SCALAR, .meaning = object_size,
     INTRINSIC("r0")},
};
const OpTable llvm_memory_table = OP_TABLE(rows);
