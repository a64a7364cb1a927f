// An element's position is a sum of terms: the offset unless it is 0, and each index times its
// stride unless that is 1. Adding them as a tree leaves sums that a loop's invariant indexes can
// share, where a chain makes each wait for the one before.
#include "rewrites/address/address.h"

#include "oracle/dialects/dialects.h"
#include "oracle/ir/edit.h"
#include "oracle/tensor/descriptor.h"

typedef enum { SUM_TREE, SUM_CHAIN, SUM_TREE_WITH_NSW } Summation;

// The members of a lowered descriptor after the two pointers and the offset.
enum { MEMBER_STRIDES = 4 };

typedef struct {
  Cursor at;
  Arena *arena;
  const Type *index; // the integer that `index` becomes
  ValueId descriptor;
} Lowering;

static const Type *lowered_type(const Lowering *lowering, const Type *type) {
  if (type->kind != TYPE_MEMREF)
    return type_scalar(type) == type_index() ? type_like(type, lowering->index) : type;
  const Type *pointer = type_pointer(type->address_space);
  const Type *extents = type_array(FAMILY_LLVM, lowering->index, type->count);
  const Type *members[] = {pointer, pointer, lowering->index, extents, extents};
  return type_struct(FAMILY_LLVM, members, type->count ? COUNT_OF(members) : MEMREF_SIZES);
}

static ValueId cast(Lowering *lowering, ValueId value, const Type *type) {
  if (value_type(lowering->at.function, value) == type)
    return value;
  return instr_result(EMIT(&lowering->at, "builtin.unrealized_conversion_cast", type, value));
}

static ValueId lowered(Lowering *lowering, ValueId value) {
  return cast(lowering, value, lowered_type(lowering, value_type(lowering->at.function, value)));
}

static ValueId member(Lowering *lowering, const int64_t *path, uint32_t length) {
  const Type *descriptor = value_type(lowering->at.function, lowering->descriptor);
  Instr *extract = EMIT(&lowering->at, "llvm.extractvalue", type_at_path(descriptor, path, length),
                        lowering->descriptor);
  for (uint32_t i = 0; i < length; i++)
    LIST_PUSH(lowering->arena, extract->immediates, path[i]);
  return instr_result(extract);
}

static ValueId fixed_or_member(Lowering *lowering, int64_t fixed, const int64_t *path,
                               uint32_t length) {
  if (fixed == DYNAMIC)
    return member(lowering, path, length);
  return function_add_constant(lowering->at.function,
                               constant_int(lowering->arena, lowering->index, fixed));
}

static ValueIds position_terms(Lowering *lowering, const Type *type, const ValueId *indexes) {
  ValueIds terms = {0};
  if (type->offset != 0)
    LIST_PUSH(lowering->arena, terms,
              fixed_or_member(lowering, type->offset, (int64_t[]){MEMREF_OFFSET}, 1));
  for (uint32_t i = 0; i < type->count; i++) {
    ValueId term = lowered(lowering, indexes[i]);
    int64_t fixed = memref_static_stride(type, i);
    if (fixed != 1) {
      ValueId stride = fixed_or_member(lowering, fixed, (int64_t[]){MEMBER_STRIDES, i}, 2);
      term = instr_result(EMIT(&lowering->at, "llvm.mul", lowering->index, term, stride));
    }
    LIST_PUSH(lowering->arena, terms, term);
  }
  return terms;
}

static void add_into(Lowering *lowering, ValueId *sum, ValueId term, uint32_t flags) {
  Instr *add = EMIT(&lowering->at, "llvm.add", lowering->index, *sum, term);
  add->flags = flags;
  *sum = instr_result(add);
}

// In place: each round of the tree adds to a term the one `gap` after it, and doubles the gap.
static ValueId sum(Lowering *lowering, ValueIds terms, Summation summation) {
  if (summation == SUM_CHAIN) {
    for (uint32_t i = 1; i < terms.count; i++)
      add_into(lowering, &terms.items[0], terms.items[i], 0);
    return terms.items[0];
  }
  uint32_t flags = summation == SUM_TREE_WITH_NSW ? FLAG_NSW : 0;
  for (uint32_t gap = 1; gap < terms.count; gap *= 2)
    for (uint32_t i = 0; i + gap < terms.count; i += 2 * gap)
      add_into(lowering, &terms.items[i], terms.items[i + gap], flags);
  return terms.items[0];
}

// `operands` are the memref and its indexes.
static ValueId element_address(Lowering *lowering, const ValueId *operands, Summation summation) {
  const Type *type = value_type(lowering->at.function, operands[0]);
  lowering->descriptor = lowered(lowering, operands[0]);
  ValueId base = member(lowering, (int64_t[]){MEMREF_ALIGNED}, 1);
  ValueIds terms = position_terms(lowering, type, operands + 1);
  if (terms.count == 0)
    return base;
  ValueId position = sum(lowering, terms, summation);
  Instr *offset =
      EMIT(&lowering->at, "llvm.getelementptr", type_pointer(type->address_space), base, position);
  offset->type = lowered_type(lowering, type->element);
  return instr_result(offset);
}

// Puts the lowered form at the cursor. Returns false, having added nothing, if there is none.
static bool lower_access(Lowering *lowering, const Instr *instr, Summation summation) {
  Function *function = lowering->at.function;
  bool stores = instr->op == op_named("memref.store");
  if (!stores && instr->op != op_named("memref.load"))
    return false;
  const Type *element = operand_type(function, instr, stores)->element;
  if (!llvm_dialect.accepts_type(lowered_type(lowering, element)))
    return false;
  ValueId address = element_address(lowering, instr->operands.items + stores, summation);
  if (stores) {
    ValueId value = lowered(lowering, instr->operands.items[0]);
    EMIT(&lowering->at, "llvm.store", NULL, value, address)->align = instr->align;
    return true;
  }
  Instr *load = EMIT(&lowering->at, "llvm.load", lowered_type(lowering, element), address);
  load->align = instr->align;
  ValueId value = cast(lowering, instr_result(load), element);
  value_of(function, value)->name = value_of(function, instr_result(instr))->name;
  value_of(function, instr_result(instr))->name = NULL;
  function_replace_uses(function, instr_result(instr), value);
  return true;
}

static bool lower_function(Function *function, Summation summation) {
  uint32_t width = function->module->index_width;
  Lowering lowering = {.arena = function_arena(function), .index = type_int(width ? width : 64)};
  bool changed = false;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    Block *block = &function->blocks.items[id];
    lowering.at = (Cursor){function, id, 0};
    while (lowering.at.position < block->instrs.count)
      if (lower_access(&lowering, block->instrs.items[lowering.at.position], summation)) {
        LIST_REMOVE(block->instrs, lowering.at.position);
        changed = true;
      } else {
        lowering.at.position++;
      }
  }
  return changed;
}

static RewriteOutcome apply(const Rewrite *rewrite, Module *module) {
  RewriteOutcome outcome = {0};
  LIST_EACH (function, module->functions)
    if (!(*function)->unsupported)
      outcome.changed |= lower_function(*function, (Summation)rewrite->variant);
  return outcome;
}

#define ADDRESS(name, summation, summary)                                                          \
  {name,                                                                                           \
   summary,                                                                                        \
   "memref",                                                                                       \
   apply,                                                                                          \
   .variant = (summation),                                                                         \
   .each_shape = address_each_shape,                                                               \
   .bound = ADDRESS_BOUND}

static const Rewrite rows[] = {
    ADDRESS("strided-address", SUM_TREE,
            "lower memref accesses, adding an address's terms as a balanced tree"),
    ADDRESS("strided-address-chain", SUM_CHAIN,
            "lower memref accesses, adding an address's terms one after another"),
    ADDRESS("strided-address/nsw", SUM_TREE_WITH_NSW,
            "puts nsw on the tree's adds, though a partial sum may overflow"),
};
const RewriteTable address_rewrites = {rows, COUNT_OF(rows)};
